// Twin of forces/barnes_hut.py.
#include "similarity.h"
#include "tree.h"

enum { SPARE = 8 };  // Lists are written this many entries at a time, and so have room past their end.

typedef struct {
  int group_size;
  float theta, flat_within;
  int *queue, *near;
  f4 *bodies;
} Walk;

// Lists the bodies that push a group. Its own points are left out, unless `merged` into a body.
// Which way a cell goes can't be predicted, so it is written to every list, and one of them grows.
static int list_bodies(const Tree *tree, const Walk *walk, int group, int *merged) {
  const Cell *cells = tree->cells;
  const f4 *points = tree->points;
  const float *widths = tree->widths;
  int start = cells[group].start, *queue = walk->queue, *near = walk->near, is_merged = 0;
  f4 low = points[start], high = low, *bodies = walk->bodies;
  for (int i = start; i < cells[group].stop; i++)
    low = min4(low, points[i]), high = max4(high, points[i]);
  float theta2 = walk->theta * walk->theta, flat2 = theta2 * walk->flat_within * walk->flat_within;

  int queued = group ? cells[0].child_count : 0, count = 0, near_count = 0;
  *(i4 *)queue = LANES + 1, *(i4 *)(queue + 4) = LANES + 5;
  for (int next = 0; next < queued; next++) {
    int index = queue[next];
    Cell cell = cells[index];
    f4 gap = cell.body - min4(max4(cell.body, low), high);
    gap *= gap;
    float width2 = widths[index] * widths[index];
    int holds_group = (cell.start <= start) & (start < cell.stop);
    int far = (!holds_group & (width2 < theta2 * (gap[0] + gap[1] + gap[2]))) | (width2 < flat2);
    int opened = !far & (index != group);
    is_merged |= far & holds_group;
    bodies[count] = cell.body, count += far;
    near[near_count] = index, near_count += opened & !cell.child_count;
    *(i4 *)(queue + queued) = LANES + cell.first_child;
    *(i4 *)(queue + queued + 4) = LANES + 4 + cell.first_child;
    queued += -opened & cell.child_count;
  }
  for (int k = 0; k < near_count; k++) {
    int first = cells[near[k]].start, size = cells[near[k]].stop - first;
    for (int i = 0; i < size; i += SPARE)
      UNROLL for (int lane = 0; lane < SPARE; lane++) bodies[count + i + lane] = points[first + i + lane];
    count += size;
  }
  *merged = is_merged;
  return count;
}

// Pushes four points away from one body.
INLINE f4 push_from(Tail tail, int dims, float a, const f4 *here, const float *body, f4 mass,
                    f4 *force) {
  f4 offset[3];
  UNROLL for (int axis = 0; axis < dims; axis++) offset[axis] = here[axis] - splat(body[axis]);
  Similarity w = similarity(squared_length(offset, dims), tail, a);
  f4 weight = mass * w.weight, strength = weight * w.stiffness;
  UNROLL for (int axis = 0; axis < dims; axis++) force[axis] += strength * offset[axis];
  return weight;
}

typedef struct { const Tree *tree; const Walk *walk; int n; double *push; int cell; } Job;

INLINE double push_group(Tail tail, int dims, float a, Job job) {
  const Tree *tree = job.tree;
  int merged, start = tree->cells[job.cell].start, stop = tree->cells[job.cell].stop, n = job.n;
  const f4 *bodies = job.walk->bodies;
  const float *end = (const float *)(bodies + list_bodies(tree, job.walk, job.cell, &merged));
  double z = 0;
  for (int first = start; first < stop; first += 4) {
    f4 here[3], force[3] = {}, sum = {};
    transpose(tree->points + first, here);
    for (const float *body = (const float *)bodies; body < end; body += 4)
      sum += push_from(tail, dims, a, here, body, splat(body[3]), force);
    for (int i = start; i < stop && !merged; i++) {
      f4 unless_itself = only(LANES + first != i, splat(1));
      sum += push_from(tail, dims, a, here, (const float *)(tree->points + i), unless_itself, force);
    }
    UNROLL for (int lane = 0; lane < 4; lane++) {
      if (first + lane >= stop) break;
      z += sum[lane] - merged;
      UNROLL for (int axis = 0; axis < dims; axis++)
        job.push[axis * n + (int)tree->keys[n + first + lane]] = force[axis][lane];
    }
  }
  return z;
}
SPECIALISE(push_group)

static double push_below(int dims, double a, Job job) {
  Cell cell = job.tree->cells[job.cell];
  if (cell.stop - cell.start <= job.walk->group_size || !cell.child_count)
    return specialised_push_group(dims, a, job);
  double z = 0;
  for (job.cell = cell.first_child; job.cell < cell.first_child + cell.child_count; job.cell++)
    z += push_below(dims, a, job);
  return z;
}

// `y` and `push` have one row for each axis. `scratch` has 4,096 bytes, and 192 for each of n + SPARE points.
EXPORT double barnes_hut(const double *y, int n, int dims, int leaf_size, int group_size,
                         double theta, double flat_within, double a, char *scratch, double *push) {
  // There are at most n leaves, and n / 9 crowded cells on each of 15 levels.
  int rows = n + SPARE, most_cells = 3 * rows;
  Tree tree;
  Walk walk = {group_size, (float)theta, (float)flat_within};
  tree.points = take(&scratch, 16 * rows), walk.bodies = take(&scratch, 16 * rows);
  tree.keys = take(&scratch, 16 * rows), tree.totals = take(&scratch, 8 * rows);
  tree.cells = take(&scratch, 32 * most_cells), tree.widths = take(&scratch, 4 * most_cells);
  walk.queue = take(&scratch, 4 * most_cells), walk.near = take(&scratch, 4 * rows);
  tree.places = take(&scratch, 4 << DIGIT_BITS);
  if (dims == 2) build(y, n, 2, leaf_size, &tree);
  else build(y, n, 3, leaf_size, &tree);
  for (int i = n; i < rows; i++) tree.points[i] = tree.points[0];
  return push_below(dims, a, (Job){&tree, &walk, n, push, 0});
}
