#!/bin/sh
n=0 first=1
[ -f count ] && read n < count && n=$((n + 1)) first=
echo $n > count
set -- - 0,0 2,0 4,0 6,0 8,0 0,1 2,1 4,1 6,1 8,1 0,2 2,2 4,2 0,3 0,5 1,5 3,5 5,5 7,5 9,5
[ $n -lt $# ] && shift $n || shift $(($# - 1))
shot=$1
if [ -n "$first" ]; then
echo broken; exit 1

else
echo "$shot" > command.txt
fi
