// Repulsion by a dual tree, for 2D maps with Student's kernel. It takes the cells that Barnes-Hut
// takes, but a cell that is far from a whole region is summed once for that region, as a Taylor
// series, which is then handed down the tree. Only what is near is summed point by point.
#include "descent.h"
#include "tree.h"

enum { DEPTHS = 17 };

// Σ m w round a centre, as far as third order. `f` is its force there, `j` and `h` the force's slopes.
typedef struct { float x, y, w, fx, fy, jxx, jxy, jyy, hxxx, hxxy, hxyy, hyyy; } Series;

// The series about another centre. It serves for floats, and for vectors of them.
#define FORCE_X(s, u, v) \
  ((s).fx + u * ((s).jxx + .5f * (s).hxxx * u + (s).hxxy * v) + v * ((s).jxy + .5f * (s).hxyy * v))
#define FORCE_Y(s, u, v) \
  ((s).fy + v * ((s).jyy + .5f * (s).hyyy * v + (s).hxyy * u) + u * ((s).jxy + .5f * (s).hxxy * u))
#define WEIGHT(s, u, v) \
  ((s).w - u * (2 * (s).fx + u * ((s).jxx + (s).hxxx / 3 * u + (s).hxxy * v) + 2 * (s).jxy * v) - \
   v * (2 * (s).fy + v * ((s).jyy + (s).hyyy / 3 * v + (s).hxyy * u)))

static Series moved(Series s, float x, float y) {
  float u = x - s.x, v = y - s.y;
  return (Series){x, y, WEIGHT(s, u, v), FORCE_X(s, u, v), FORCE_Y(s, u, v),
                  s.jxx + s.hxxx * u + s.hxxy * v, s.jxy + s.hxxy * u + s.hxyy * v,
                  s.jyy + s.hxyy * u + s.hyyy * v, s.hxxx, s.hxxy, s.hxyy, s.hyyy};
}

// A body is (x, y, base, mass), and weighs 1 / (base + d²). A point's base is 1. From afar, a cell whose
// points lie evenly round its centre, at a mean squared distance s, acts as one with a base of 1 − s.
// Nearby, where the kernel is concave, the sign turns; that part is fitted. No weight can double.
INLINE float base_for(float s, float nearest2, float typical2) {
  float most = (1 + nearest2) / 2, share = 1 - 6 / (1 + typical2);
  return 1 - (s < most ? s : most) * (share > -.5f ? share : -.5f);
}

static void add_far(Series *s, f4 *bodies, int count) {
  UNROLL for (int k = 0; k < 3; k++) bodies[count + k] = (f4){0, 0, 1, 0};
  f4 w1s = {}, fx = {}, fy = {}, jxx = {}, jxy = {}, jyy = {};
  f4 hxxx = {}, hxxy = {}, hxyy = {}, hyyy = {};
  for (const f4 *b = bodies; b < bodies + count; b += 4) {
    f4 first = SHUFFLE(b[0], b[1], 0, 4, 1, 5), second = SHUFFLE(b[2], b[3], 0, 4, 1, 5);
    f4 third = SHUFFLE(b[0], b[1], 2, 6, 3, 7), fourth = SHUFFLE(b[2], b[3], 2, 6, 3, 7);
    f4 base = SHUFFLE(third, fourth, 0, 1, 4, 5), mass = SHUFFLE(third, fourth, 2, 3, 6, 7);
    f4 dx = s->x - SHUFFLE(first, second, 0, 1, 4, 5), dy = s->y - SHUFFLE(first, second, 2, 3, 6, 7);
    f4 xx = dx * dx, yy = dy * dy, w = 1 / (base + xx + yy);
    f4 w1 = mass * w, w2 = w1 * w, w3 = 4 * w2 * w, w4 = 6 * w3 * w;
    f4 along_x = w4 * xx - w3, along_y = w4 * yy - w3;
    w1s += w1, fx += w2 * dx, fy += w2 * dy;
    jxx += w2 - w3 * xx, jxy -= w3 * dx * dy, jyy += w2 - w3 * yy;
    hxxx += dx * (along_x - 2 * w3), hxxy += dy * along_x;
    hyyy += dy * (along_y - 2 * w3), hxyy += dx * along_y;
  }
  s->w += total(w1s), s->fx += total(fx), s->fy += total(fy);
  s->jxx += total(jxx), s->jxy += total(jxy), s->jyy += total(jyy);
  s->hxxx += total(hxxx), s->hxxy += total(hxxy), s->hxyy += total(hxyy), s->hyyy += total(hyyy);
}

// All that the threads share. It lies at the start of the scratch block of `build_dual_tree`.
typedef struct {
  Tree tree;
  f4 *boxes;  // Round each cell's points: (low x, low y, −high x, −high y).
  int n, group_size;
  float theta2, reach2, softness;
} DualTree;

// One thread's own.
typedef struct {
  const DualTree *dual;
  int *queue, *near, first, stop;
  int *lists;  // At each depth, the cells that a region leaves for its children.
  f4 *far, *bodies;
  double *sums;
} Traversal;

static void repel_group(const Traversal *traversal, Cell group, Series s, int count) {
  const DualTree *dual = traversal->dual;
  int n = dual->n;
  for (int first = group.start; first < group.stop; first += 8) {
    const f4 *p = dual->tree.points + first;
    f8 x = {p[0][0], p[1][0], p[2][0], p[3][0], p[4][0], p[5][0], p[6][0], p[7][0]};
    f8 y = {p[0][1], p[1][1], p[2][1], p[3][1], p[4][1], p[5][1], p[6][1], p[7][1]};
    // The results go all over memory, which is fetched while they are worked out.
    for (int at = first; at < first + 8 && at < group.stop; at++) {
      const double *result = traversal->sums + (int)dual->tree.keys[n + at];
      __builtin_prefetch(result), __builtin_prefetch(result + n);
    }
    f8 fx = {}, fy = {}, sum = {};
    for (const float *body = (const float *)traversal->bodies, *end = body + 4 * count; body < end; body += 4) {
      f8 dx = x - body[0], dy = y - body[1], w = 1 / (body[2] + dx * dx + dy * dy), weight = body[3] * w;
      sum += weight, weight *= w;
      fx += weight * dx, fy += weight * dy;
    }
    f8 u = x - s.x, v = y - s.y;
    // Each point has been counted as its own neighbour, with a weight of 1.
    fx += FORCE_X(s, u, v), fy += FORCE_Y(s, u, v), sum = sum - 1 + WEIGHT(s, u, v);
    for (int lane = 0; lane < 8 && first + lane < group.stop; lane++) {
      int point = (int)dual->tree.keys[n + first + lane];
      traversal->sums[point] = fx[lane], traversal->sums[n + point] = fy[lane];
      traversal->sums[2 * n + first + lane] = sum[lane];
    }
  }
}

// Sorts the `given` cells for one region: into its series, or opened, or `left` for its children.
static void descend(const Traversal *traversal, int region, const int *given, int queued, int *left, Series above) {
  const DualTree *dual = traversal->dual;
  const Cell *cells = dual->tree.cells, own = cells[region];
  int is_group = own.stop - own.start <= dual->group_size || !own.child_count;
  if (is_group ? own.start < traversal->first || own.start >= traversal->stop
               : own.stop <= traversal->first || own.start >= traversal->stop)
    return;
  const float *widths = dual->tree.widths;
  f4 box = dual->boxes[region], low = SHUFFLE(box, box, 0, 1, 0, 1), high = -SHUFFLE(box, box, 2, 3, 2, 3);
  f4 middle = (low + high) / 2, half = high - middle, *far = traversal->far, *bodies = traversal->bodies;
  float softness = dual->softness, theta2 = dual->theta2;
  float least2 = (half[0] * half[0] + half[1] * half[1]) / dual->reach2 - softness;
  float smallest_opened = is_group ? 0 : widths[region];
  int *queue = traversal->queue, *near = traversal->near, far_count = 0, count = 0, near_count = 0, left_count = 0;
  for (int k = 0; k < queued; k += 4) *(i4 *)(queue + k) = *(const i4 *)(given + k);
  for (int next = 0; next < queued; next++) {
    int index = queue[next];
    Cell cell = cells[index];
    f4 at = SHUFFLE(cell.body, cell.body, 0, 1, 0, 1);
    f4 gaps = at - SHUFFLE(min4(max4(at, low), high), middle, 0, 1, 4, 5);
    gaps *= gaps;
    float width = widths[index];
    int is_body = width * width < theta2 * (gaps[0] + gaps[1] + softness);
    int is_far = is_body & (gaps[2] + gaps[3] > least2);
    int opens = !is_body & (cell.child_count > 0) & (width >= smallest_opened);
    cell.body[2] = base_for(cell.body[2], gaps[0] + gaps[1], gaps[2] + gaps[3]);
    far[far_count] = cell.body, far_count += is_far;
    if (is_group) {
      bodies[count] = cell.body, count += is_body & !is_far;
      near[near_count] = index, near_count += !is_body & !opens;
    } else left[left_count] = index, left_count += !is_far & !opens;
    *(i4 *)(queue + queued) = LANES + cell.first_child;
    queued += -opens & cell.child_count;
  }
  Series series = moved(above, middle[0], middle[1]);
  add_far(&series, far, far_count);
  if (!is_group) {
    for (int child = own.first_child; child < own.first_child + own.child_count; child++)
      descend(traversal, child, left, left_count, left + left_count, series);
    return;
  }
  for (int k = 0; k < near_count; k++) {
    int first = cells[near[k]].start, size = cells[near[k]].stop - first;
    for (int i = 0; i < size; i += SPARE)
      UNROLL for (int lane = 0; lane < SPARE; lane++) bodies[count + i + lane] = dual->tree.points[first + i + lane];
    count += size;
  }
  repel_group(traversal, own, series, count);
}

// Returns null if the arrays don't fit.
static DualTree *take_dual_tree(Scratch *scratch, int n) {
  DualTree *dual = TAKE(scratch, DualTree, 1);
  Tree tree = take_tree(scratch, n);
  f4 *boxes = TAKE(scratch, f4, most_cells(n));
  if (!fits(scratch)) return 0;
  dual->tree = tree;
  dual->boxes = boxes;
  return dual;
}

EXPORT double build_dual_tree_scratch_size(int n) {
  Scratch scratch = {};
  take_dual_tree(&scratch, n);
  return scratch.used;
}

// Leaves a DualTree in `memory`, and returns its number of cells. `y` has one row for each axis.
EXPORT double build_dual_tree(const double *y, int n, int leaf_size, int group_size, double theta,
                              double reach, double flat_within, char *memory, size_t size) {
  DualTree *dual = take_dual_tree(&(Scratch){memory, size}, n);
  if (!dual) return NO_ROOM;
  Tree *tree = &dual->tree;
  dual->n = n, dual->group_size = group_size;
  dual->theta2 = theta * theta, dual->softness = flat_within * flat_within;
  dual->reach2 = reach * reach;
  int count = build(y, n, 2, leaf_size, tree);
  for (int i = n; i < n + SPARE; i++) tree->points[i] = tree->points[0];
  for (int index = count - 1; index >= 0; index--) {
    Cell *cell = tree->cells + index;
    f4 box = splat(__builtin_inff()), centre = cell->body;
    float squares = 0;
    for (int k = cell->first_child; k < cell->first_child + cell->child_count; k++) {
      f4 child = tree->cells[k].body, offset = (child - centre) * (child - centre);
      box = min4(box, dual->boxes[k]), squares += child[3] * (child[2] + offset[0] + offset[1]);
    }
    for (f4 *point = tree->points + cell->start; point < tree->points + cell->stop && !cell->child_count; point++) {
      f4 offset = (*point - centre) * (*point - centre);
      box = min4(box, SHUFFLE(*point, -*point, 0, 1, 4, 5)), squares += offset[0] + offset[1];
      ((float *)point)[2] = 1;
    }
    dual->boxes[index] = box, cell->body[2] = squares / centre[3];  // Its s, until `descend` makes it a base.
  }
  return count;
}

static void take_traversal(Scratch *scratch, int n, int cells, Traversal *traversal) {
  traversal->bodies = TAKE(scratch, f4, n + SPARE);
  traversal->far = TAKE(scratch, f4, cells + SPARE);
  traversal->queue = TAKE(scratch, int, cells + SPARE);
  traversal->near = TAKE(scratch, int, cells + SPARE);
  traversal->lists = TAKE(scratch, int, (size_t)DEPTHS * (cells + SPARE));
}

EXPORT double traverse_dual_tree_scratch_size(int n, int cells) {
  Scratch scratch = {};
  take_traversal(&scratch, n, cells, &(Traversal){});
  return scratch.used;
}

// Repels the groups that begin from `first` to `stop` in the tree's order.
// `sums` takes three rows: x forces, y forces and Σ w.
EXPORT double traverse_dual_tree(const DualTree *dual, int cells, int first, int stop, char *memory,
                                 size_t size, double *sums) {
  Scratch scratch = {memory, size};
  Traversal traversal = {.dual = dual, .first = first, .stop = stop, .sums = sums};
  take_traversal(&scratch, dual->n, cells, &traversal);
  if (!fits(&scratch)) return NO_ROOM;
  traversal.lists[0] = 0;
  descend(&traversal, 0, traversal.lists, 1, traversal.lists + 1, (Series){});
  return 0;
}

EXPORT double dual_tree_scratch_size(int n) {
  return build_dual_tree_scratch_size(n) + traverse_dual_tree_scratch_size(n, most_cells(n));
}

// Z, in an order that doesn't depend on how the traversal was shared out.
EXPORT double sum_weights(const double *sums, int n) {
  double z = 0;
  for (int i = 0; i < n; i++) z += sums[2 * n + i];
  return z;
}

// Builds and traverses in one call, for one thread. Returns Z.
EXPORT double dual_tree(const double *y, int n, int leaf_size, int group_size, double theta, double reach,
                        double flat_within, char *memory, size_t size, double *sums) {
  if (size < dual_tree_scratch_size(n)) return NO_ROOM;
  size_t tree_size = build_dual_tree_scratch_size(n);
  int cells = build_dual_tree(y, n, leaf_size, group_size, theta, reach, flat_within, memory, tree_size);
  traverse_dual_tree((DualTree *)memory, cells, 0, n, memory + tree_size, size - tree_size, sums);
  return sum_weights(sums, n);
}
