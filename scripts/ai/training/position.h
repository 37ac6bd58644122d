/* A game in play, and its clues. This is a copy, for the Russian rules alone, of `puzzle_of`,
   `shares_by_room` and `read_clues` in `seabattle/ai/`. The test of the trainer compares them. */
#include <math.h>

enum { SEARCH, FINISHING, ENDING, PHASES };
enum { SHIPS = 10, LONG_SHIPS = 6, PROMISE = 6, OPENNESS = 3, PAD = 64 };

/* A number for each cell. The zeros on either side let a loop read past the board. */
typedef struct {
    float before[PAD], at[CELLS], after[PAD];
} Grid;

typedef struct {
    int fleet[SHIPS];                    /* The berths, longest first. */
    int afloat[5], long_afloat, crowded; /* `crowded` is six times the cells of the least zones. */
    int wounded;                         /* The wounded ship's berth, or -1. */
    Mask decks, true_water;              /* The shooter does not see these two. */
    Mask unknown, misses, hits, taken, water, sunk_singles, free[SHAPES];
    uint8_t room[5][BERTHS]; /* How many free berths of each length a berth leaves. */
    float sprawl[SHAPES][CELLS];
    Terms places[CELLS];
} Position;

/* What the shooter sees before one shot. */
typedef struct {
    int phase, number, cells[SIZE * SIZE];
    Terms terms[SIZE * SIZE];
    Row situation;
    Grid shares[SHAPES];
} Sight;

static void change_free(Position *game, int shape, Mask free) {
    uint8_t *restrict room = game->room[LENGTH[shape]];
    if (game->afloat[LENGTH[shape]] && game->long_afloat)
        EACH_CELL(bow, game->free[shape] & ~free)
            for (int berth = 0; berth < BERTHS; berth++)
                room[berth] -= AGREE[shape * CELLS + bow][berth];
    game->free[shape] = free;
}

/* Work out the clues that change only with a sinking. */
static void survey(Position *game) {
    float lanes[CELLS] = {0}, near[CELLS] = {0}, flags[CELLS], water_x = 0, water_y = 0,
          middle = 4.5;
    for (int shape = 3; shape < 5; shape++)
        for (int deck = 0; deck < 3; deck++) {
            spell(within(BOARD ^ game->taken, shape) << deck * STEP[shape], flags);
            for (int cell = 0; cell < CELLS; cell++) lanes[cell] += flags[cell];
        }
    EACH_CELL(single, game->sunk_singles) {
        spell(around(around(ZONE[single])), flags);
        for (int cell = 0; cell < CELLS; cell++) near[cell] += flags[cell];
    }
    EACH_CELL(cell, game->water) water_x += cell % STRIDE, water_y += cell / STRIDE;
    water_x /= count(game->water), water_y /= count(game->water);
    Mask shore = around(game->taken), second_ring = around(RIM) ^ RIM;
    EACH_CELL(cell, game->unknown) {
        float x = cell % STRIDE, y = cell / STRIDE, dx = x - water_x, dy = y - water_y;
        float clues[] = {
            count(SIDES[cell] & game->water),
            count(TIPS[cell] & game->water),
            lanes[cell] / 2,
            HAS(shore, cell),
            near[cell],
            HAS(RIM, cell),
            HAS(second_ring, cell),
            count(SIDES[cell]) == 2,
            sqrtf(dx * dx + dy * dy) / 2,
            ((x - middle) * (water_x - middle) + (y - middle) * (water_y - middle)) / 3,
        };
        memcpy(game->places[cell].of + PROMISE + OPENNESS, clues, sizeof clues);
    }
    for (int shape = 1; shape < SHAPES; shape++)
        EACH_CELL(bow, game->afloat[LENGTH[shape]] ? game->free[shape] : 0)
            game->sprawl[shape][bow] =
                count(ZONE[shape * CELLS + bow] & ~game->taken) - 2 * (LENGTH[shape] + 2);
}

static void begin(Position *game) {
    *game = (Position){.afloat = {0, 4, 3, 2, 1}, .long_afloat = LONG_SHIPS, .wounded = -1};
    game->unknown = game->water = BOARD;
    for (int shape = 0; shape < SHAPES; shape++) {
        game->free[shape] = within(BOARD, shape);
        EACH_CELL(bow, game->free[shape])
            for (int berth = 0; berth < BERTHS; berth++)
                game->room[LENGTH[shape]][berth] += AGREE[shape * CELLS + bow][berth];
    }
    survey(game);
}

static void put_fleet(Position *game, const int32_t berths[SHIPS]) {
    game->true_water = BOARD;
    for (int ship = 0; ship < SHIPS; ship++) {
        game->decks |= DECKS[game->fleet[ship] = berth_from(berths[ship])];
        if (ship < LONG_SHIPS) game->true_water &= ~ZONE[game->fleet[ship]];
    }
}

static void sink(Position *game, int berth) {
    int length = LENGTH[berth / CELLS];
    game->afloat[length]--, game->hits = 0, game->wounded = -1;
    game->water &= ~ZONE[berth], game->unknown &= ~ZONE[berth];
    if (length == 1)
        game->sunk_singles |= DECKS[berth];
    else
        game->taken |= ZONE[berth], game->long_afloat--, game->crowded += 12 * length + 8;
    for (int shape = 0; shape < SHAPES; shape++)
        change_free(game, shape, game->free[shape] & LEAVES[berth][shape]);
    if (game->water) survey(game);
}

static void fire(Position *game, int cell) {
    game->unknown ^= BIT(cell);
    if (!HAS(game->decks, cell)) {
        game->misses |= BIT(cell);
        for (int shape = 0; shape < SHAPES; shape++)
            change_free(game, shape, game->free[shape] & ~COVERING[cell][shape]);
        return;
    }
    game->hits |= BIT(cell);
    for (int ship = 0; ship < SHIPS; ship++)
        if (HAS(DECKS[game->fleet[ship]], cell)) game->wounded = game->fleet[ship];
    if (game->hits == DECKS[game->wounded]) return sink(game, game->wounded);
    for (int shape = 0; shape < SHAPES; shape++) {
        Mask over_or_clear = COVERING[cell][shape] | LEAVES[cell][shape];
        change_free(game, shape, game->free[shape] & over_or_clear & ~within(game->hits, shape));
    }
}

/* Estimate the chance of each of these berths, by the room that it leaves to the other ships. */
static void share_out(const Position *game, const Mask wanted[SHAPES], Grid shares[SHAPES]) {
    float sums[5] = {0}, weights[SHAPES][CELLS], flags[CELLS];
    for (int shape = 0; shape < SHAPES; shape++) {
        float *weight = weights[shape];
        spell(game->afloat[LENGTH[shape]] ? game->free[shape] : 0, weight);
        if (!game->afloat[LENGTH[shape]]) continue;
        for (int length = 1; length < 5; length++)
            for (int ship = length == LENGTH[shape]; ship < game->afloat[length]; ship++)
                for (int bow = 0; bow < CELLS; bow++)
                    weight[bow] *= game->room[length][shape * CELLS + bow];
        for (int bow = 0; bow < CELLS; bow++) {
            float power = expf(1.4f * logf(weight[bow] + 1e-9f));
            sums[LENGTH[shape]] += weight[bow] = weight[bow] > 0 ? power : 0;
        }
    }
    for (int shape = 0; shape < SHAPES; shape++) {
        float ships = game->afloat[LENGTH[shape]], scale = ships ? ships / sums[LENGTH[shape]] : 0;
        spell(wanted[shape], flags);
        for (int bow = 0; bow < CELLS; bow++)
            shares[shape].at[bow] = scale * weights[shape][bow] * flags[bow];
    }
}

/* Add to each cell the values of the bows that lie from `first` to `last` steps before it. */
static inline void add_along(float *restrict sums, const Grid *grid, int step, int first,
                             int last) {
    for (int steps = first; steps <= last; steps++) {
        const float *values = (const float *)grid + PAD - steps * step;
        for (int cell = 0; cell < CELLS; cell++) sums[cell] += values[cell];
    }
}

/* Fill in the promise of the cells in sight, and return the mean sprawl. */
static float add_promise(const Position *game, Sight *sight) {
    float ships[5][CELLS] = {0}, sprawl[CELLS] = {0}, zones[CELLS] = {0}, best = 0;
    Grid spines[2] = {0}, weighted = {0}; /* A spine is a ship with the cells at both its ends. */
    for (int shape = 0; shape < SHAPES; shape++) {
        const Grid *shares = sight->shares + shape;
        int length = LENGTH[shape], step = STEP[shape];
        if (!game->afloat[length]) continue;
        for (int bow = 0; bow < CELLS; bow++)
            weighted.at[bow] = shares->at[bow] * game->sprawl[shape][bow];
        add_along(ships[length], shares, step, 0, length - 1);
        add_along(sprawl, &weighted, step, 0, length - 1);
        add_along(spines[step > 1].at, shares, step, -1, length);
    }
    add_along(zones, &spines[0], STRIDE, -1, 1);
    add_along(zones, &spines[1], 1, -1, 1);
    float long_ship[CELLS], logs[CELLS], all_sprawl = 0, all_long = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        all_long += long_ship[cell] = ships[2][cell] + ships[3][cell] + ships[4][cell];
        all_sprawl += sprawl[cell];
    }
    for (int at = 0; at < sight->number; at++)
        best = fmaxf(best, long_ship[sight->cells[at]] + ships[1][sight->cells[at]]);
    float scale = 4 / best;
    for (int cell = 0; cell < CELLS; cell++) logs[cell] = logf(1 + 10 * scale * long_ship[cell]);
    for (int at = 0; at < sight->number; at++) {
        int cell = sight->cells[at];
        float *clues = sight->terms[at].of;
        for (int length = 2; length < 5; length++) clues[length - 2] = scale * ships[length][cell];
        clues[3] = logs[cell], clues[4] = scale * sprawl[cell] / 4;
        clues[5] = scale * (zones[cell] - long_ship[cell] - ships[1][cell]) / 4;
    }
    return all_sprawl / all_long;
}

/* List the cells that may be fired at, with their terms, and describe the situation. */
static void look(const Position *game, Sight *sight) {
    Mask wanted[SHAPES], targets = 0;
    sight->phase = game->hits ? FINISHING : game->long_afloat ? SEARCH : ENDING;
    for (int shape = 0; shape < SHAPES; shape++) {
        wanted[shape] = game->afloat[LENGTH[shape]] ? game->free[shape] : 0;
        if (game->hits) wanted[shape] &= COVERING[lowest(game->hits)][shape];
        for (int deck = 0; deck < LENGTH[shape]; deck++)
            targets |= wanted[shape] << deck * STEP[shape];
    }
    sight->number = 0;
    EACH_CELL(cell, targets & game->unknown & (game->hits ? beside(game->hits) : BOARD)) {
        Terms *terms = sight->terms + sight->number;
        sight->cells[sight->number++] = cell;
        *terms = game->places[cell];
        terms->of[PROMISE] = count(SIDES[cell] & game->unknown);
        terms->of[PROMISE + 1] = count(TIPS[cell] & game->unknown);
        terms->of[PROMISE + 2] = count(RING[cell] & game->unknown) / 3.f;
    }
    float sprawl = 0, sunk = LONG_SHIPS - game->long_afloat, singles = game->afloat[1];
    if (game->long_afloat) {
        share_out(game, wanted, sight->shares);
        sprawl = add_promise(game, sight);
    }
    sight->situation = (Row){
        1,
        singles - 2,
        singles == 0,
        singles == 1,
        (game->long_afloat - 3) / 2.f,
        game->afloat[4],
        (count(game->unknown) - 30) / 20.f,
        (count(game->taken) - game->crowded / 6.f - 3.8f * sunk) / 10,
        (count(game->misses & game->taken) - 2.2f * sunk) / 5,
        sprawl / 3,
    };
}
