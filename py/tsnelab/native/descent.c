// Many steps of Tsne.step in one call, by the same kernels. In a browser, the Python and the calls
// round a small map's step take a third of its time.
#include "descent.h"

// A state is rows of n: two each for the positions, velocity, gains, attraction and repulsion, and Σ w.
enum { VELOCITY = 2, GAINS = 4, ATTRACTION = 6, REPULSION = 8, ROWS = 11 };

typedef struct {
  double *slope;
  char *for_attraction, *for_repulsion;
  size_t attraction_size, repulsion_size;
} Memory;

static Memory take_memory(Scratch *scratch, int n) {
  Memory memory;
  memory.attraction_size = blocked_attraction_scratch_size(n);
  memory.repulsion_size = dual_tree_scratch_size(n);
  memory.slope = TAKE(scratch, double, 2 * n);
  memory.for_attraction = TAKE(scratch, char, memory.attraction_size);
  memory.for_repulsion = TAKE(scratch, char, memory.repulsion_size);
  return memory;
}

EXPORT double descend_scratch_size(int n) {
  Scratch scratch = {};
  take_memory(&scratch, n);
  return scratch.used;
}

static int has_usual_size(const double *y, int count, double smallest, double largest) {
  int is_large_enough = 0, is_finite = 1;
  for (int k = 0; k < count; k++) {
    is_large_enough |= __builtin_fabs(y[k]) >= smallest;
    is_finite &= __builtin_fabs(y[k]) < largest;
  }
  return is_large_enough & is_finite;
}

// Returns how many steps it took. It leaves to Python a step whose size or Z is out of bounds.
// `states` has two, and the steps go from the first to the second and back.
// Each step leaves its points in `trail`, and its attraction's cost and its Z in `sums`.
EXPORT double descend(int n, int steps, double *states, double z, double exaggeration, double rate,
                      double momentum, double longest, double smallest, double largest, double least_z,
                      const int *ranks, const int *starts, const Interaction *interactions, int leaf_size,
                      int group_size, double theta, double reach, double flat_within, char *block,
                      size_t size, float *trail, double *sums) {
  Scratch scratch = {block, size};
  Memory memory = take_memory(&scratch, n);
  if (!fits(&scratch)) return NO_ROOM;
  for (int step = 0; step < steps; step++, trail += 2 * n, sums += 2) {
    double *now = states + step % 2 * ROWS * n, *next = states + (step + 1) % 2 * ROWS * n;
    for (int k = 0; k < 2 * n; k++)
      memory.slope[k] = 4 * exaggeration * now[ATTRACTION * n + k] - 4 / z * now[REPULSION * n + k];
    update(n, now, memory.slope, now + VELOCITY * n, now + GAINS * n, rate, momentum, longest, next);
    if (!has_usual_size(next, 2 * n, smallest, largest)) return step;
    sums[0] = blocked_attraction(next, n, ranks, starts, interactions, memory.for_attraction,
                                 memory.attraction_size, next + ATTRACTION * n);
    sums[1] = z = dual_tree(next, n, leaf_size, group_size, theta, reach, flat_within, memory.for_repulsion,
                            memory.repulsion_size, next + REPULSION * n);
    if (!(z > least_z)) return step;
    for (int i = 0; i < n; i++) trail[2 * i] = next[i], trail[2 * i + 1] = next[n + i];
  }
  return steps;
}
