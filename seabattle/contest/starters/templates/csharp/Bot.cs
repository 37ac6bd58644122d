// A contest bot to start from. It fires at random, and finishes off a ship that it has hit.
//
// sb builds it for you. For another server, with Visual Studio's csc or Mono's mcs:
//
//     csc -out:Client.exe Bot.cs
//
// The server launches it once for each shot, so all that it knows is kept in chart.txt.
// Its first launch only places the fleet.
//
// A board is 100 marks, row by row: cell x,y is at 10 * y + x.
// On the chart: '.' unknown, '?' the last shot, 'o' water, 'x' hit, '#' sunk.

using System;
using System.Collections.Generic;
using System.IO;

static class Bot
{
    // A seed from the clock would give the same fleet to games that start together.
    static readonly Random Dice = new Random(Guid.NewGuid().GetHashCode());

    // The cells round this one that share a side with it, or only a corner.
    static IEnumerable<int> Neighbours(int cell, bool sides, bool corners)
    {
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
            {
                int x = cell % 10 + dx, y = cell / 10 + dy;
                bool wanted = dx != 0 && dy != 0 ? corners : dx != dy && sides;
                if (wanted && x >= 0 && x < 10 && y >= 0 && y < 10) yield return 10 * y + x;
            }
    }

    static bool TryToPlace(char[] fleet, int length)
    {
        bool across = Dice.Next(2) == 0;
        int along = Dice.Next(11 - length), line = Dice.Next(10);
        int bow = across ? 10 * line + along : 10 * along + line, step = across ? 1 : 10;
        for (int deck = 0; deck < length; deck++)
        {
            if (fleet[bow + deck * step] == '1') return false;
            foreach (int other in Neighbours(bow + deck * step, true, true))
                if (fleet[other] == '1') return false;
        }
        for (int deck = 0; deck < length; deck++) fleet[bow + deck * step] = '1';
        return true;
    }

    static void PlaceFleet()
    {
        char[] fleet = new string('0', 100).ToCharArray();
        foreach (int length in new[] { 4, 3, 3, 2, 2, 2, 1, 1, 1, 1 })
            while (!TryToPlace(fleet, length)) { }
        using (var file = new StreamWriter("Craft.txt"))
            for (int y = 0; y < 10; y++) file.WriteLine(fleet, 10 * y, 10);
    }

    // Ships never touch, so there is only water at the corners of a hit, and round a sunk ship.
    static void Mark(char[] chart, int cell, int result)
    {
        chart[cell] = "ox#"[result];
        foreach (int other in Neighbours(cell, result == 2, result != 0))
        {
            if (chart[other] == '.') chart[other] = 'o';
            if (chart[other] == 'x' && result == 2) Mark(chart, other, 2);
        }
    }

    static int ChooseShot(char[] chart)
    {
        List<int> unknown = new List<int>(), besideHits = new List<int>();
        for (int cell = 0; cell < 100; cell++)
        {
            if (chart[cell] != '.') continue;
            unknown.Add(cell);
            foreach (int other in Neighbours(cell, true, false))
                if (chart[other] == 'x') besideHits.Add(cell);
        }
        List<int> choices = besideHits.Count > 0 ? besideHits : unknown;
        return choices[Dice.Next(choices.Count)];
    }

    static void Main()
    {
        if (!File.Exists("Craft.txt"))
        {
            PlaceFleet();
            File.WriteAllText("chart.txt", new string('.', 100));
            return;
        }
        char[] chart = File.ReadAllText("chart.txt").ToCharArray();
        int last = Array.IndexOf(chart, '?');
        // After a miss, the rest of result.txt lists the opponent's shots. This bot ignores them.
        if (last >= 0) Mark(chart, last, File.ReadAllText("result.txt")[0] - '0');
        int shot = ChooseShot(chart);
        chart[shot] = '?';
        File.WriteAllText("chart.txt", new string(chart));
        File.WriteAllText("command.txt", shot % 10 + "," + shot / 10 + "\n");
    }
}
