// The native kernel of forces/barnes_hut.py.
#include "similarity.h"
#include "tree.h"

typedef struct {
  int group_size;
  float theta, flat_within;
  int *queue, *near;
  f4 *bodies;
} Walk;

// Lists the bodies that repel a group. Its own points are left out, unless `merged` into a body.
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

// Repels four points from one body.
INLINE f4 repel_from(Tail tail, int dims, float a, const f4 *here, const float *body, f4 mass,
                     f4 *force) {
  f4 offset[3];
  UNROLL for (int axis = 0; axis < dims; axis++) offset[axis] = here[axis] - splat(body[axis]);
  Similarity w = similarity(squared_length(offset, dims), tail, a);
  f4 weight = mass * w.weight, strength = weight * w.stiffness;
  UNROLL for (int axis = 0; axis < dims; axis++) force[axis] += strength * offset[axis];
  return weight;
}

typedef struct { const Tree *tree; const Walk *walk; int n; double *forces; int cell; } Job;

INLINE double repel_group(Tail tail, int dims, float a, Job job) {
  const Tree *tree = job.tree;
  int merged, start = tree->cells[job.cell].start, stop = tree->cells[job.cell].stop, n = job.n;
  const f4 *bodies = job.walk->bodies;
  const float *end = (const float *)(bodies + list_bodies(tree, job.walk, job.cell, &merged));
  double z = 0;
  for (int first = start; first < stop; first += 4) {
    f4 here[3], force[3] = {}, sum = {};
    transpose(tree->points + first, here);
    for (const float *body = (const float *)bodies; body < end; body += 4)
      sum += repel_from(tail, dims, a, here, body, splat(body[3]), force);
    for (int i = start; i < stop && !merged; i++) {
      f4 unless_itself = only(LANES + first != i, splat(1));
      sum += repel_from(tail, dims, a, here, (const float *)(tree->points + i), unless_itself, force);
    }
    UNROLL for (int lane = 0; lane < 4; lane++) {
      if (first + lane >= stop) break;
      z += sum[lane] - merged;
      UNROLL for (int axis = 0; axis < dims; axis++)
        job.forces[axis * n + (int)tree->keys[n + first + lane]] = force[axis][lane];
    }
  }
  return z;
}
SPECIALISE(repel_group)

static double repel_below(int dims, double a, Job job) {
  Cell cell = job.tree->cells[job.cell];
  if (cell.stop - cell.start <= job.walk->group_size || !cell.child_count)
    return specialised_repel_group(dims, a, job);
  double z = 0;
  for (job.cell = cell.first_child; job.cell < cell.first_child + cell.child_count; job.cell++)
    z += repel_below(dims, a, job);
  return z;
}

static void take_arrays(Scratch *scratch, int n, Tree *tree, Walk *walk) {
  *tree = take_tree(scratch, n);
  walk->bodies = TAKE(scratch, f4, n + SPARE);
  walk->queue = TAKE(scratch, int, most_cells(n));
  walk->near = TAKE(scratch, int, n + SPARE);
}

EXPORT double barnes_hut_scratch_size(int n) {
  Scratch scratch = {};
  take_arrays(&scratch, n, &(Tree){}, &(Walk){});
  return scratch.used;
}

// `y` and `forces` have one row for each axis. Returns Z.
EXPORT double barnes_hut(const double *y, int n, int dims, int leaf_size, int group_size, double theta,
                         double flat_within, double a, char *memory, size_t size, double *forces) {
  Scratch scratch = {memory, size};
  Tree tree;
  Walk walk = {group_size, (float)theta, (float)flat_within};
  take_arrays(&scratch, n, &tree, &walk);
  if (!fits(&scratch)) return NO_ROOM;
  if (dims == 2) build(y, n, 2, leaf_size, &tree);
  else build(y, n, 3, leaf_size, &tree);
  for (int i = n; i < n + SPARE; i++) tree.points[i] = tree.points[0];
  return repel_below(dims, a, (Job){&tree, &walk, n, forces, 0});
}
