/* The Russian board as masks of cells, and the berths on it.

   A row has one spare cell after its last, so that a shifted mask cannot spill into the next row.
   A berth is a shape and the cell of its bow, as in `seabattle/ai/berths.py`. */
#include <stdint.h>
#include <string.h>

enum { SIZE = 10, STRIDE = 11, CELLS = 112, SHAPES = 7, BERTHS = SHAPES * CELLS };

typedef unsigned __int128 Mask;

static const int LENGTH[SHAPES] = {1, 2, 2, 3, 3, 4, 4};
static const int STEP[SHAPES] = {1, 1, STRIDE, 1, STRIDE, 1, STRIDE};

static Mask BOARD, RIM, SIDES[CELLS], TIPS[CELLS], RING[CELLS], DECKS[BERTHS], ZONE[BERTHS];
/* For each shape, the bows of the berths that a berth leaves free, and of those over a cell. */
static Mask LEAVES[BERTHS][SHAPES], COVERING[CELLS][SHAPES];
/* This is 1 where two berths can be in one fleet. */
static uint8_t AGREE[BERTHS][BERTHS];
static float FLAGS_OF_BYTE[256][8];

#define BIT(cell) ((Mask)1 << (cell))
#define HAS(mask, cell) ((int)((mask) >> (cell)) & 1)
#define EACH_CELL(cell, mask)                        \
    for (Mask rest = (mask); rest; rest &= rest - 1) \
        for (int cell = lowest(rest), once = 1; once; once = 0)

static inline int count(Mask mask) {
    return __builtin_popcountll(mask) + __builtin_popcountll(mask >> 64);
}

static inline int lowest(Mask mask) {
    return (uint64_t)mask ? __builtin_ctzll(mask) : 64 + __builtin_ctzll(mask >> 64);
}

/* Add to a mask every cell that touches it, even at a corner. */
static inline Mask around(Mask mask) {
    Mask wide = (mask | mask << 1 | mask >> 1) & BOARD;
    return (wide | wide << STRIDE | wide >> STRIDE) & BOARD;
}

/* Add to a mask every cell that shares a side with it. */
static inline Mask beside(Mask mask) {
    return (mask | mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE) & BOARD;
}

/* Return the bows of the berths of a shape that lie wholly on these cells. */
static inline Mask within(Mask cells, int shape) {
    Mask bows = cells;
    for (int deck = 1; deck < LENGTH[shape]; deck++) bows &= cells >> deck * STEP[shape];
    return bows;
}

/* Spell a mask out as a 1 or a 0 for each cell. */
static inline void spell(Mask mask, float flags[CELLS]) {
    for (int byte = 0; byte < CELLS / 8; byte++, mask >>= 8)
        memcpy(flags + 8 * byte, FLAGS_OF_BYTE[(uint8_t)mask], sizeof *FLAGS_OF_BYTE);
}

/* These two convert the package's numbers, whose rows have no spare cell. */
static inline int cell_from(int index) { return index / SIZE * STRIDE + index % SIZE; }
static inline int berth_from(int number) { return number / 100 * CELLS + cell_from(number % 100); }

static void make_berth(int shape, int bow) {
    int berth = shape * CELLS + bow;
    for (int deck = 0; deck < LENGTH[shape]; deck++) {
        DECKS[berth] |= BIT(bow + deck * STEP[shape]);
        COVERING[bow + deck * STEP[shape]][shape] |= BIT(bow);
    }
    ZONE[berth] = around(DECKS[berth]);
    for (int other = 0; other < SHAPES; other++) {
        LEAVES[berth][other] = within(BOARD & ~ZONE[berth], other);
        EACH_CELL(cell, LEAVES[berth][other]) AGREE[berth][other * CELLS + cell] = 1;
    }
}

__attribute__((constructor)) static void make_tables(void) {
    for (int index = 0; index < SIZE * SIZE; index++) BOARD |= BIT(cell_from(index));
    EACH_CELL(cell, BOARD) {
        SIDES[cell] = beside(BIT(cell)) ^ BIT(cell);
        TIPS[cell] = around(BIT(cell)) ^ beside(BIT(cell));
        RING[cell] = around(around(BIT(cell))) ^ around(BIT(cell));
        RIM |= count(SIDES[cell]) < 4 ? BIT(cell) : 0;
    }
    for (int shape = 0; shape < SHAPES; shape++)
        EACH_CELL(bow, within(BOARD, shape)) make_berth(shape, bow);
    for (int byte = 0; byte < 256; byte++)
        for (int bit = 0; bit < 8; bit++) FLAGS_OF_BYTE[byte][bit] = byte >> bit & 1;
}
