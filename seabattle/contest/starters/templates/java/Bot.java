// A contest bot to start from. It fires at random, and finishes off a ship that it has hit.
//
// sb builds it for you. For another server, run `javac Bot.java` once and `java Bot` for each shot.
//
// The server launches it once for each shot, so all that it knows is kept in chart.txt.
// Its first launch only places the fleet. Lambdas and streams would slow every launch down.
//
// A board is 100 marks, row by row: cell x,y is at 10 * y + x.
// On the chart: '.' unknown, '?' the last shot, 'o' water, 'x' hit, '#' sunk.

import java.io.*;
import java.util.*;

class Bot {
    static final Random DICE = new Random();

    // The cells round this one that share a side with it, or only a corner.
    static List<Integer> neighbours(int cell, boolean sides, boolean corners) {
        List<Integer> found = new ArrayList<>();
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                int x = cell % 10 + dx, y = cell / 10 + dy;
                boolean wanted = dx != 0 && dy != 0 ? corners : dx != dy && sides;
                if (wanted && x >= 0 && x < 10 && y >= 0 && y < 10) found.add(10 * y + x);
            }
        return found;
    }

    static boolean tryToPlace(char[] fleet, int length) {
        boolean across = DICE.nextBoolean();
        int along = DICE.nextInt(11 - length), line = DICE.nextInt(10);
        int bow = across ? 10 * line + along : 10 * along + line, step = across ? 1 : 10;
        for (int deck = 0; deck < length; deck++) {
            if (fleet[bow + deck * step] == '1') return false;
            for (int other : neighbours(bow + deck * step, true, true))
                if (fleet[other] == '1') return false;
        }
        for (int deck = 0; deck < length; deck++) fleet[bow + deck * step] = '1';
        return true;
    }

    static void placeFleet() throws IOException {
        char[] fleet = new char[100];
        Arrays.fill(fleet, '0');
        for (int length : new int[] {4, 3, 3, 2, 2, 2, 1, 1, 1, 1})
            while (!tryToPlace(fleet, length)) {}
        StringBuilder rows = new StringBuilder();
        for (int y = 0; y < 10; y++) rows.append(fleet, 10 * y, 10).append('\n');
        write("Craft.txt", rows);
    }

    // Ships never touch, so there is only water at the corners of a hit, and round a sunk ship.
    static void mark(char[] chart, int cell, int result) {
        chart[cell] = "ox#".charAt(result);
        for (int other : neighbours(cell, result == 2, result != 0)) {
            if (chart[other] == '.') chart[other] = 'o';
            if (chart[other] == 'x' && result == 2) mark(chart, other, 2);
        }
    }

    static int chooseShot(char[] chart) {
        List<Integer> unknown = new ArrayList<>(), besideHits = new ArrayList<>();
        for (int cell = 0; cell < 100; cell++) {
            if (chart[cell] != '.') continue;
            unknown.add(cell);
            for (int other : neighbours(cell, true, false))
                if (chart[other] == 'x') besideHits.add(cell);
        }
        List<Integer> choices = besideHits.isEmpty() ? unknown : besideHits;
        return choices.get(DICE.nextInt(choices.size()));
    }

    static String firstLine(String name) throws IOException {
        try (BufferedReader file = new BufferedReader(new FileReader(name))) {
            return file.readLine();
        }
    }

    static void write(String name, CharSequence text) throws IOException {
        try (Writer file = new FileWriter(name)) {
            file.append(text);
        }
    }

    public static void main(String[] arguments) throws IOException {
        char[] chart = new char[100];
        if (!new File("Craft.txt").exists()) {
            placeFleet();
            Arrays.fill(chart, '.');
        } else {
            chart = firstLine("chart.txt").toCharArray();
            int last = new String(chart).indexOf('?');
            // After a miss, the rest of the file lists the opponent's shots. This bot ignores them.
            if (last >= 0) mark(chart, last, firstLine("result.txt").charAt(0) - '0');
            int shot = chooseShot(chart);
            chart[shot] = '?';
            StringBuilder command = new StringBuilder();
            write("command.txt", command.append(shot % 10).append(',').append(shot / 10));
        }
        write("chart.txt", new String(chart));
    }
}
