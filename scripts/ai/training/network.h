/* The network of `seabattle/ai/safe_shooting.py`, and the slope of its answer in each weight.

   Its tables are those of `safe_weights.py`, with each row padded to 16 numbers, so that the
   processor can work on a whole row at a stroke. */

enum { CLUES = 19, MOODS = 4, TERMS = CLUES + MOODS, RULES = 10, LANES = 16 };

typedef float Row __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int Signs __attribute__((vector_size(4 * LANES), aligned(4)));

/* The clues of a cell, and then the values of the mood's patterns on it. */
typedef union {
    float of[2 * LANES];
    Row rows[2];
} Terms;

typedef struct {
    Row terms[TERMS], thresholds[RULES], rules[CLUES], strengths;
} Network;

enum { ROWS = sizeof(Network) / sizeof(Row) };

/* A network in one situation. */
typedef struct {
    const Network *network;
    Row situation, thresholds;
    Terms weights;
} Tuned;

static inline float total(Row row) {
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++) sum += row[lane];
    return sum;
}

/* Keep the lanes of a row in which the test is above 0, and make the others 0. */
static inline Row where_positive(Row test, Row row) { return (Row)((test > 0) & (Signs)row); }

static inline Tuned tune(const Network *network, Row situation) {
    Tuned tuned = {network, situation};
    for (int i = 0; i < TERMS; i++) tuned.weights.of[i] = total(network->terms[i] * situation);
    for (int i = 0; i < RULES; i++) tuned.thresholds[i] = total(network->thresholds[i] * situation);
    return tuned;
}

/* Return how far each rule of thumb is above its threshold. */
static inline Row excess(const Tuned *tuned, const Terms *terms) {
    Row sum = -tuned->thresholds;
    for (int i = 0; i < CLUES; i++) sum += tuned->network->rules[i] * terms->of[i];
    return where_positive(sum, sum);
}

static inline float answer(const Tuned *tuned, const Terms *terms) {
    Row direct = tuned->weights.rows[0] * terms->rows[0] + tuned->weights.rows[1] * terms->rows[1];
    return total(direct + tuned->network->strengths * excess(tuned, terms));
}

/* Add to `slope` that of the sum of these cells' answers, each multiplied by its amount. */
static void add_slope(Network *restrict slope, const Tuned *tuned, const Terms *cells,
                      const float *amounts, int number) {
    Terms sum = {0};
    Row all_pulls = {0};
    for (int at = 0; at < number; at++) {
        if (!amounts[at]) continue;
        Row above = excess(tuned, cells + at);
        Row pull = where_positive(above, tuned->network->strengths * amounts[at]);
        for (int i = 0; i < CLUES; i++) slope->rules[i] += pull * cells[at].of[i];
        for (int i = 0; i < 2; i++) sum.rows[i] += cells[at].rows[i] * amounts[at];
        slope->strengths += above * amounts[at];
        all_pulls += pull;
    }
    for (int i = 0; i < TERMS; i++) slope->terms[i] += tuned->situation * sum.of[i];
    for (int i = 0; i < RULES; i++) slope->thresholds[i] -= tuned->situation * all_pulls[i];
}

/* Add a multiple of a trace to a network, and then let the trace fade. */
static inline void spend(Network *restrict into, Network *restrict trace, float factor,
                         float fading) {
    for (int row = 0; row < ROWS; row++) {
        ((Row *)into)[row] += ((Row *)trace)[row] * factor;
        ((Row *)trace)[row] *= fading;
    }
}
