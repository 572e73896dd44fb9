// The native form of forces/tree.py.
#pragma once
#include "scratch.h"

#define DIGIT_BITS 10

// Lists are read and written this many entries at a time, and so have room past their end.
enum { SPARE = 8 };

INLINE unsigned spread_bits(unsigned x, int dims) {
  if (dims == 2) {
    x = (x | x << 8) & 0x00ff00ff, x = (x | x << 4) & 0x0f0f0f0f, x = (x | x << 2) & 0x33333333;
    return (x | x << 1) & 0x55555555;
  }
  x = (x | x << 16) & 0x030000ff, x = (x | x << 8) & 0x0300f00f, x = (x | x << 4) & 0x030c30c3;
  return (x | x << 2) & 0x09249249;
}

// One stable pass of a radix sort. A key is a point's code above its index.
static void sort_by_digit(const long long *keys, int n, int shift, int *places, long long *sorted) {
  int mask = (1 << DIGIT_BITS) - 1;
  for (int digit = 0; digit <= mask; digit++) places[digit] = 0;
  for (int i = 0; i < n; i++) places[keys[i] >> shift & mask]++;
  for (int digit = 0, before = 0; digit <= mask; digit++)
    before += places[digit], places[digit] = before - places[digit];
  for (int i = 0; i < n; i++) sorted[places[keys[i] >> shift & mask]++] = keys[i];
}

typedef struct {
  f4 body;  // (x, y, z, mass), as a point is.
  int start, stop, first_child, child_count;
} Cell;

typedef struct {
  long long *keys;  // 2n. The second half ends up sorted: its low words are the points' order.
  double *totals;   // n + 1.
  f4 *points;       // n, in that order.
  Cell *cells;
  float *widths;
  int *places;      // 2^DIGIT_BITS. On the stack, Windows would want its C library to check it.
} Tree;

// There are at most n leaves, and n / 9 crowded cells on each of 15 levels.
INLINE int most_cells(int n) { return 3 * (n + SPARE); }

INLINE Tree take_tree(Scratch *scratch, int n) {
  Tree tree;
  tree.points = TAKE(scratch, f4, n + SPARE);
  tree.keys = TAKE(scratch, long long, 2 * n);
  tree.totals = TAKE(scratch, double, n + 1);
  tree.cells = TAKE(scratch, Cell, most_cells(n));
  tree.widths = TAKE(scratch, float, most_cells(n));
  tree.places = TAKE(scratch, int, 1 << DIGIT_BITS);
  return tree;
}

// `y` has one row for each axis. Returns the number of cells.
INLINE int build(const double *y, int n, int dims, int leaf_size, Tree *tree) {
  double corner[3], width = 1e-30;
  for (int axis = 0; axis < dims; axis++) {
    d2 lows = {y[axis * n + n - 1], y[axis * n + n - 1]}, highs = lows;
    for (int i = 0; i + 1 < n; i += 2) {
      d2 pair = *(const d2 *)(y + axis * n + i);
      lows = min2(lows, pair), highs = max2(highs, pair);
    }
    corner[axis] = lows[0] < lows[1] ? lows[0] : lows[1];
    double extent = (highs[0] > highs[1] ? highs[0] : highs[1]) - corner[axis];
    if (extent > width) width = extent;
  }
  width *= 1 + 1e-9;

  int levels = 30 / dims;
  double scale = (1 << levels) / width;
  long long *keys = tree->keys, *sorted = keys + n;
  for (int i = 0; i < n; i++) {
    long long code = 0;
    UNROLL for (int axis = 0; axis < dims; axis++)
      code |= spread_bits((int)((y[axis * n + i] - corner[axis]) * scale), dims) << axis;
    keys[i] = code << 32 | i;
  }
  sort_by_digit(keys, n, 32, tree->places, sorted);
  sort_by_digit(sorted, n, 32 + DIGIT_BITS, tree->places, keys);
  sort_by_digit(keys, n, 32 + 2 * DIGIT_BITS, tree->places, sorted);

  Cell *cells = tree->cells;
  int count = 1;
  cells[0].start = 0, cells[0].stop = n, tree->widths[0] = (float)width;
  for (int cell = 0, level = 0, level_end = 1; cell < count; cell++) {
    if (cell == level_end) level++, level_end = count;
    int start = cells[cell].start, stop = cells[cell].stop, first = count;
    int shift = 32 + (levels - level - 1) * dims;
    for (int i = start; level < levels && stop - start > leaf_size && i < stop;) {
      long long next_child = ((sorted[i] >> shift) + 1) << shift;
      cells[count].start = i;
      while (i < stop && sorted[i] < next_child) i++;
      cells[count].stop = i, tree->widths[count++] = tree->widths[cell] / 2;
    }
    cells[cell].first_child = first, cells[cell].child_count = count - first;
    cells[cell].body = (f4){0, 0, 0, (float)(stop - start)};
  }

  for (int i = 0; i < n; i++) tree->points[i] = (f4){0, 0, 0, 1};
  for (int axis = 0; axis < dims; axis++) {
    double *totals = tree->totals, sum = totals[0] = 0;
    for (int i = 0; i < n; i++) {
      double place = y[axis * n + (int)sorted[i]];
      totals[i + 1] = sum += place;
      ((float *)(tree->points + i))[axis] = (float)place;
    }
    for (Cell *cell = cells; cell < cells + count; cell++)
      ((float *)cell)[axis] = (float)((totals[cell->stop] - totals[cell->start]) / cell->body[3]);
  }
  return count;
}
