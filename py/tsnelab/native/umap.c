// The native kernels of methods/umap/epoch.py, and of the product in methods/spectral.py.
#include "scratch.h"

typedef unsigned u4 __attribute__((vector_size(16), aligned(4)));
typedef struct { float a, b, strength, rate; int samples; unsigned key; } Rules;

// Four pairs' offsets, one vector for each axis. Returns their squared lengths.
INLINE f4 offsets_of(const float *y, int dims, const f4 *from, i4 to, f4 *offset) {
  f4 squared = {};
  UNROLL for (int axis = 0; axis < dims; axis++) {
    const float *at = y + axis;
    offset[axis] = from[axis] - (f4){at[to[0] * dims], at[to[1] * dims], at[to[2] * dims], at[to[3] * dims]};
    squared += offset[axis] * offset[axis];
  }
  return squared;
}

INLINE void gather(const float *y, int dims, i4 points, f4 *axes) {
  UNROLL for (int axis = 0; axis < dims; axis++)
    UNROLL for (int k = 0; k < 4; k++) axes[axis][k] = y[points[k] * dims + axis];
}

INLINE f4 power(f4 x, float b) { return exp4(b * log4(x)); }
INLINE f4 clipped(f4 x) { return min4(max4(x, splat(-4)), splat(4)); }

INLINE i4 random_points(i4 counters, unsigned key, int n) {
  u4 x = (u4)counters * 0x9E3779B1u ^ key;
  x = (x ^ x >> 16) * 0x85EBCA6Bu;
  x = (x ^ x >> 13) * 0xC2B2AE35u;
  i4 points;
  UNROLL for (int k = 0; k < 4; k++) points[k] = (int)((unsigned long long)x[k] * n >> 32);
  return points;
}

// `moves` has the axes of four edges, and then those of the next four.
INLINE void apply(float *y, int dims, const int *points, int count, const f4 *moves, float rate) {
  for (int k = 0; k < count; k++)
    UNROLL for (int axis = 0; axis < dims; axis++)
      y[points[k] * dims + axis] += rate * ((const float *)(moves + k / 4 * dims + axis))[k % 4];
}

INLINE void move_batch(float *y, int n, int dims, const int *edges, const int *heads,
                       const int *tails, int count, Rules r, f4 *moves) {
  f4 here[3], offset[3];
  for (int k = 0; k < count; k += 4) {
    gather(y, dims, *(const i4 *)(heads + k), here);
    f4 d2 = max4(offsets_of(y, dims, here, *(const i4 *)(tails + k), offset), splat(1e-12f));
    f4 raised = r.a * power(d2, r.b), attraction = -2 * r.b * raised / (d2 * (1 + raised));
    UNROLL for (int axis = 0; axis < dims; axis++) moves[k / 4 * dims + axis] = clipped(attraction * offset[axis]);
  }
  apply(y, dims, heads, count, moves, r.rate);
  apply(y, dims, tails, count, moves, -r.rate);
  for (int k = 0; k < count; k += 4) {
    f4 sum[3] = {};
    gather(y, dims, *(const i4 *)(heads + k), here);
    for (int sample = 0; sample < r.samples; sample++) {
      i4 others = random_points(*(const i4 *)(edges + k) * r.samples + sample, r.key, n);
      f4 d2 = max4(offsets_of(y, dims, here, others, offset), splat(1e-12f));
      f4 repulsion = 2 * r.b * r.strength / ((0.001f + d2) * (1 + r.a * power(d2, r.b)));
      UNROLL for (int axis = 0; axis < dims; axis++) sum[axis] += clipped(repulsion * offset[axis]);
    }
    UNROLL for (int axis = 0; axis < dims; axis++) moves[k / 4 * dims + axis] = sum[axis];
  }
  apply(y, dims, heads, count, moves, r.rate);
}

// The edges that fire in one batch, their ends, and their moves.
typedef struct {
  int *edges;
  int *heads;
  int *tails;
  f4 *moves;
} Batch;

// The lists are read four entries at a time, and so have room past their end.
static Batch take_batch(Scratch *scratch, int batch) {
  Batch due;
  due.edges = TAKE(scratch, int, batch + 4);
  due.heads = TAKE(scratch, int, batch + 4);
  due.tails = TAKE(scratch, int, batch + 4);
  due.moves = TAKE(scratch, f4, 3 * ((batch + 3) / 4));
  return due;
}

EXPORT double epoch_scratch_size(int batch) {
  Scratch scratch = {};
  take_batch(&scratch, batch);
  return scratch.used;
}

// `y` has a row for each point. `memory` is zeroed.
EXPORT double epoch(float *y, int n, int dims, const int *heads, const int *tails,
                    const double *weights, int edges, int step, int key, int batch, int samples,
                    double a, double b, double strength, double rate, char *memory, size_t size) {
  Scratch scratch = {memory, size};
  Batch due = take_batch(&scratch, batch);
  if (!fits(&scratch)) return NO_ROOM;
  Rules rules = {a, b, strength, rate, samples, key};
  for (int edge = 0; edge < edges;) {
    int count = 0;
    for (; edge < edges && count < batch; edge++) {
      due.edges[count] = edge, due.heads[count] = heads[edge], due.tails[count] = tails[edge];
      count += (int)((step + 1.) * weights[edge]) > (int)(step * weights[edge]);
    }
    if (dims == 2) move_batch(y, n, 2, due.edges, due.heads, due.tails, count, rules, due.moves);
    else move_batch(y, n, 3, due.edges, due.heads, due.tails, count, rules, due.moves);
  }
  return 0;
}

// `measured` has `rows` rows of `count` points: heads, tails, and then random points.
EXPORT double cross_entropy(const float *y, int dims, const int *measured, int rows, int count,
                            double a, double b, double repulsion_weight) {
  double sum = 0;
  for (int k = 0; k < count; k += 4) {
    f4 here[3], offset[3];
    dims == 2 ? gather(y, 2, *(const i4 *)(measured + k), here) : gather(y, 3, *(const i4 *)(measured + k), here);
    for (int row = 1; row < rows; row++) {
      i4 to = *(const i4 *)(measured + row * count + k);
      f4 d2 = dims == 2 ? offsets_of(y, 2, here, to, offset) : offsets_of(y, 3, here, to, offset);
      f4 raised = (float)a * power(d2 + 0.001f, b);
      sum += row == 1 ? total(log4(1 + raised))
                      : -repulsion_weight / (rows - 2) * total(log4(raised / (1 + raised) + 1e-7f));
    }
  }
  return sum / count;
}

// `image` is zeroed. It and `vectors` have a row of `width` numbers for each point.
EXPORT double sparse_product(int n, const int *starts, const int *j, const double *p, int width,
                             const double *restrict vectors, double *restrict image) {
  for (int i = 0; i < n; i++)
    for (int pair = starts[i]; pair < starts[i + 1]; pair++)
      for (int k = 0; k < width; k++) {
        image[i * width + k] += p[pair] * vectors[j[pair] * width + k];
        image[j[pair] * width + k] += p[pair] * vectors[i * width + k];
      }
  return 0;
}
