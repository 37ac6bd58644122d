#!/bin/sh
n=0 first=1
[ -f count ] && read n < count && n=$((n + 1)) first=
echo $n > count
set -- - 1,0 3,0 1,0 0,0 2,0 4,0 6,0 8,0 0,1 2,1 4,1 6,1 8,1 0,2 2,2 4,2 0,3 0,5 1,5 3,5 5,5 7,5 9,5
[ $n -lt $# ] && shift $n || shift $(($# - 1))
shot=$1
if [ -n "$first" ]; then
printf '1010101010\n1010101010\n1010100000\n1000000000\n0000000000\n1101010101\n0000000000\n0000000000\n0000000000\n0000000000' > Craft.txt

else
echo "$shot" > command.txt
fi
