// A contest bot to start from. It fires at random, and finishes off a ship that it has hit.
//
// sb builds it for you. For another server:
//
//     g++ -std=c++17 -O2 -o Client.exe bot.cpp
//
// The server launches it once for each shot, so all that it knows is kept in chart.txt.
// Its first launch only places the fleet.

#include <fstream>
#include <random>
#include <string>
#include <vector>

// A board is a string of 100 marks, row by row: cell x,y is at 10 * y + x.
// On the chart: '.' unknown, '?' the last shot, 'o' water, 'x' hit, '#' sunk.
using Board = std::string;

// srand(time(0)) would give the same fleet to games that start within one second.
std::mt19937 generator{std::random_device{}()};

int below(int limit) { return std::uniform_int_distribution<int>(0, limit - 1)(generator); }

// The cells round this one that share a side with it, or only a corner.
std::vector<int> neighbours(int cell, bool sides, bool corners) {
    std::vector<int> found;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            int x = cell % 10 + dx, y = cell / 10 + dy;
            bool wanted = dx && dy ? corners : (dx || dy) && sides;
            if (wanted && x >= 0 && x < 10 && y >= 0 && y < 10) found.push_back(10 * y + x);
        }
    return found;
}

bool try_to_place(Board& fleet, int length) {
    bool across = below(2);
    int along = below(11 - length), line = below(10);
    int bow = across ? 10 * line + along : 10 * along + line, step = across ? 1 : 10;
    for (int deck = 0; deck < length; deck++) {
        if (fleet[bow + deck * step] == '1') return false;
        for (int other : neighbours(bow + deck * step, true, true))
            if (fleet[other] == '1') return false;
    }
    for (int deck = 0; deck < length; deck++) fleet[bow + deck * step] = '1';
    return true;
}

void place_fleet() {
    Board fleet(100, '0');
    for (int length : {4, 3, 3, 2, 2, 2, 1, 1, 1, 1})
        while (!try_to_place(fleet, length)) {}
    std::ofstream file("Craft.txt");
    for (int y = 0; y < 10; y++) file << fleet.substr(10 * y, 10) << '\n';
}

// Ships never touch, so there is only water at the corners of a hit, and round a sunk ship.
void mark(Board& chart, int cell, int result) {
    chart[cell] = "ox#"[result];
    for (int other : neighbours(cell, result == 2, result != 0)) {
        if (chart[other] == '.') chart[other] = 'o';
        if (chart[other] == 'x' && result == 2) mark(chart, other, 2);
    }
}

int choose_shot(const Board& chart) {
    std::vector<int> unknown, beside_hits;
    for (int cell = 0; cell < 100; cell++) {
        if (chart[cell] != '.') continue;
        unknown.push_back(cell);
        for (int other : neighbours(cell, true, false))
            if (chart[other] == 'x') beside_hits.push_back(cell);
    }
    const std::vector<int>& choices = beside_hits.empty() ? unknown : beside_hits;
    return choices[below(static_cast<int>(choices.size()))];
}

int main() {
    Board chart(100, '.');
    if (!std::ifstream("Craft.txt")) {
        place_fleet();
    } else {
        std::ifstream("chart.txt") >> chart;
        if (auto last = chart.find('?'); last != Board::npos) {
            // After a miss, the rest of the file lists the opponent's shots. This bot ignores them.
            int result = 0;
            std::ifstream("result.txt") >> result;
            mark(chart, static_cast<int>(last), result);
        }
        int shot = choose_shot(chart);
        chart[shot] = '?';
        std::ofstream("command.txt") << shot % 10 << ',' << shot / 10 << '\n';
    }
    std::ofstream("chart.txt") << chart << '\n';
}
