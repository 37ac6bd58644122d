/* Games of the safe plan for shooting, some hundred times faster than in Python.

   Besides their lengths, it gives the slope of the mean length in each weight. A shot that is
   followed by a longer game than was expected should become rarer, and the other shots commoner.
   What was expected comes from a second network, the critic, which may see the fleet. It only makes
   the slope less noisy, and takes no part in choosing a shot. This method is called actor-critic.
 */
#include "grid.h"
#include "network.h"
#include "position.h"

#define TAU 6.2831853f
#define FADING 0.9f    /* A shot's part in a surprise falls by this factor with each later shot. */
#define LEARNING 3e-5f /* How fast the critic learns from a surprise. */
#define RARE 0.003f    /* A cell with less chance than this is left out of the mean slope. */

enum { OPENINGS = 16, WAVE = CLUES, WAVE_LENGTH = 14 };

/* Return a random number from 0 to 1, by the generator SplitMix64. */
static float uniform(uint64_t *state) {
    uint64_t z = *state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return (z >> 40) * 0x1p-24f;
}

/* Give a game its mood. Steps of irrational lengths spread the moods of a batch evenly, which makes
   the batch's mean less noisy than random moods would. */
static void set_mood(Position *game, double dials[4]) {
    static const double steps[4] = {0.7548776662, 0.5698402910, 0.4142135624, 0.2360679775};
    for (int i = 0; i < 4; i++) dials[i] = fmod(dials[i] + steps[i], 1);
    float across = TAU / WAVE_LENGTH * cosf(TAU * dials[0]);
    float down = TAU / WAVE_LENGTH * sinf(TAU * dials[0]);
    int lattice = 12 * dials[3], slant = lattice < 6 ? 1 : -1;
    EACH_CELL(cell, BOARD) {
        int x = cell % STRIDE, y = cell / STRIDE, diagonal = x + slant * y + lattice % 6 + 12;
        float *mood = game->places[cell].of + WAVE;
        mood[0] = cosf(across * x + down * y + TAU * (float)dials[1]);
        mood[1] = (2 * dials[2] - 1) * HAS(RIM, cell);
        mood[2] = diagonal % 2 == 0, mood[3] = diagonal % 3 == 0;
    }
}

/* Turn the merits into chances that add up to 1. */
static void to_chances(const float *merits, float *chances, int number) {
    float best = merits[0], sum = 0;
    for (int at = 0; at < number; at++) best = fmaxf(best, merits[at]);
    for (int at = 0; at < number; at++) sum += chances[at] = expf(fmaxf(merits[at] - best, -60));
    for (int at = 0; at < number; at++) chances[at] /= sum;
}

static int draw(const float *chances, int number, uint64_t *random) {
    float left = uniform(random);
    for (int at = 0; at < number; at++)
        if ((left -= chances[at]) < 0) return at;
    return draw(chances, number, random); /* The chances were rounded down. */
}

/* The first shot is any of the first few cells that are drawn. */
static int draw_opening(float *merits, int number, uint64_t *random) {
    float chances[CELLS];
    for (int skip = OPENINGS * uniform(random);; skip--) {
        to_chances(merits, chances, number);
        int at = draw(chances, number, random);
        if (!skip) return at;
        merits[at] = -1e9;
    }
}

/* Write what the critic sees, and return a rough guess of the shots to come, which it corrects.
   While a ship is wounded, the terms that describe the search stay as they were. */
static float peek(const Position *game, const Sight *sight, const float *merits,
                  const float *chances, Terms *seen) {
    Mask singles = game->decks & game->true_water & game->unknown,
         empty = game->unknown & ~game->decks;
    float water = count(empty & game->true_water), border = count(empty & ~game->true_water);
    float *x = seen->of, number = fmaxf(1, count(singles)), wave = 0;
    memset(x, 0, (game->hits ? 13 : TERMS) * sizeof *x);
    x[0] = 1, x[1] = water / 20, x[2] = border / 20, x[3] = count(empty & around(singles)) / 8.f;
    if (game->hits) x[4] = count(empty & ZONE[game->wounded]) / 5.f, x[5] = count(game->hits) - 1;
    for (int at = 0; at < sight->number; at++)
        if (HAS(game->decks, sight->cells[at]))
            x[6 + HAS(singles, sight->cells[at])] += 2 * chances[at];
    EACH_CELL(cell, empty & game->true_water) wave += game->places[cell].of[WAVE] / 20;
    EACH_CELL(cell, singles) {
        float height = game->places[cell].of[WAVE] * x[1] - wave;
        x[8] += height / number, x[9] = fminf(x[9], height), x[10] = fmaxf(x[10], height);
        x[11] += count(ZONE[cell] & game->water) / 16.f, x[12] += HAS(RIM, cell) / 2.f;
    }
    for (int at = 0; at < sight->number && !game->hits; at++) {
        if (!HAS(singles, sight->cells[at])) continue;
        float earlier = 0; /* How many cells are likely to be tried before this single. */
        for (int other = 0; other < sight->number; other++)
            earlier += 0.5f + fmaxf(-0.5f, fminf(0.5f, (merits[other] - merits[at]) / 6));
        x[13] += earlier / 20 / number, x[14] = fmaxf(x[14], earlier / 20);
    }
    for (int ship = 0; ship < LONG_SHIPS && sight->phase == SEARCH; ship++) {
        int berth = game->fleet[ship];
        if (!(DECKS[berth] & game->unknown)) continue;
        float rarity = -logf(sight->shares[berth / CELLS].at[berth % CELLS] + 1e-4f);
        x[15] += rarity / 10, x[16] = fmaxf(x[16], rarity / 3);
        x[17] += game->sprawl[berth / CELLS][berth % CELLS] / 8;
    }
    x[18] = (count(game->true_water) - 45) / 10.f;
    return count(game->decks & game->unknown) + (0.3f + 0.1f * count(singles)) * water +
           0.25f * border;
}

/* The shots of one game so far, as the slopes that a surprise would call for. */
typedef struct {
    Network shots[PHASES], guesses[PHASES];
    float expected;
} Traces;

/* Learn from the difference between the shots now expected, and those expected one shot before. */
static void learn(Traces *traces, float expected, Network *critic, Network *slope) {
    float surprise = 1 + expected - traces->expected;
    for (int phase = 0; phase < PHASES; phase++) {
        spend(slope + phase, traces->shots + phase, surprise, FADING);
        spend(critic + phase, traces->guesses + phase, LEARNING * surprise, FADING);
    }
    traces->expected = expected;
}

/* Add the slope of the logarithm of the chance that the chosen cell had. */
static void trace_shot(Network *trace, const Tuned *tuned, const Sight *sight, const float *chances,
                       int chosen) {
    float amounts[CELLS], sum = 0;
    for (int at = 0; at < sight->number; at++)
        sum += amounts[at] = chances[at] > RARE ? chances[at] : 0;
    for (int at = 0; at < sight->number; at++) amounts[at] = (at == chosen) - amounts[at] / sum;
    add_slope(trace, tuned, sight->terms, amounts, sight->number);
}

static Tuned weigh(const Network *plan, const Sight *sight, float *merits) {
    Tuned tuned = tune(plan + sight->phase, sight->situation);
    for (int at = 0; at < sight->number; at++) merits[at] = answer(&tuned, sight->terms + at);
    return tuned;
}

static int play(Position *game, const Network *plan, int careless, uint64_t *random, float *order,
                Network *critic, Network *slope) {
    Sight sight = {0};
    Traces traces = {0};
    Terms seen = {0};
    float merits[CELLS], chances[CELLS], known_at[CELLS], one = 1;
    int shots = 0;
    Mask fired = 0;
    for (; game->decks & game->unknown; shots++) {
        look(game, &sight);
        Tuned tuned = weigh(plan, &sight, merits);
        to_chances(merits, chances, sight.number);
        int at = shots < careless ? (int)(sight.number * uniform(random))
                 : shots          ? draw(chances, sight.number, random)
                                  : draw_opening(merits, sight.number, random);
        if (slope && shots && shots >= careless) {
            float guess = peek(game, &sight, merits, chances, &seen);
            Tuned judge = tune(critic + sight.phase, sight.situation);
            learn(&traces, guess + answer(&judge, &seen), critic, slope);
            add_slope(traces.guesses + sight.phase, &judge, &seen, &one, 1);
            trace_shot(traces.shots + sight.phase, &tuned, &sight, chances, at);
        }
        Mask before = game->unknown;
        fire(game, sight.cells[at]);
        fired |= BIT(sight.cells[at]);
        EACH_CELL(cell, before ^ game->unknown) known_at[cell] = shots;
    }
    if (slope) learn(&traces, 0, critic, slope);
    /* A cell that was never fired at would have had its turn at some time after it became known. */
    for (int index = 0, end = shots + count(game->unknown); index < SIZE * SIZE; index++) {
        int cell = cell_from(index);
        float since = HAS(game->unknown, cell) ? shots : known_at[cell];
        order[index] = since + (HAS(fired, cell) ? 0 : uniform(random) * (end - since));
    }
    return shots;
}

/* Play a game against each fleet, with so many first shots fired at random. Write each game's
   length, and the time of each cell's shot. Given a critic, also add up the games' slopes. */
void play_games(const Network *plan, const int32_t (*fleets)[SHIPS], int games, int careless,
                uint64_t seed, int32_t *lengths, float (*orders)[SIZE * SIZE], Network *critic,
                Network *slope) {
    Position empty;
    double dials[4];
    begin(&empty);
    for (int i = 0; i < 4; i++) dials[i] = uniform(&seed);
    for (int number = 0; number < games; number++) {
        Position game = empty;
        put_fleet(&game, fleets[number]);
        set_mood(&game, dials);
        lengths[number] = play(&game, plan, careless, &seed, orders[number], critic, slope);
    }
}

/* Write the merits, without the mood, of the cells that may be fired at after these shots. */
void merits_after(const Network *plan, const int32_t fleet[SHIPS], const int32_t *shots, int number,
                  float by_index[SIZE * SIZE]) {
    Position game;
    Sight sight = {0};
    float merits[CELLS];
    begin(&game);
    put_fleet(&game, fleet);
    for (int shot = 0; shot < number; shot++) fire(&game, cell_from(shots[shot]));
    look(&game, &sight);
    weigh(plan, &sight, merits);
    for (int at = 0; at < sight.number; at++)
        by_index[sight.cells[at] / STRIDE * SIZE + sight.cells[at] % STRIDE] = merits[at];
}
