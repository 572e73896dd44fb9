// The native kernel of forces/exact.py.
#include "similarity.h"

// Repels one point from the four of a block, and them from it.
INLINE f4 repel_block(Tail tail, int dims, float a, const f4 *here, const f4 *y, int stride,
                      i4 wanted, f4 *force, f4 *forces) {
  f4 offset[3];
  UNROLL for (int axis = 0; axis < dims; axis++) offset[axis] = here[axis] - y[axis * stride];
  Similarity w = similarity(squared_length(offset, dims), tail, a);
  f4 weight = only(wanted, w.weight), strength = weight * (tail == STUDENT ? weight : w.stiffness);
  UNROLL for (int axis = 0; axis < dims; axis++) {
    force[axis] += strength * offset[axis];
    forces[axis * stride] -= strength * offset[axis];
  }
  return weight;
}

typedef struct { const float *y; int n, stride; float *forces; } Job;

INLINE double repel_all(Tail tail, int dims, float a, Job job) {
  const float *y = job.y;
  float *forces = job.forces;
  const f4 *blocks = (const f4 *)y;
  f4 *block_forces = (f4 *)forces;
  int stride = job.stride, width = stride / 4;
  double z = 0;
  for (int i = 1; i < job.n; i++) {
    f4 here[3], force[3] = {}, sum = {};
    UNROLL for (int axis = 0; axis < dims; axis++) here[axis] = splat(y[axis * stride + i]);
    int last = i / 4;
    for (int b = 0; b < last; b++)
      sum += repel_block(tail, dims, a, here, blocks + b, width, LANES >= 0, force, block_forces + b);
    sum += repel_block(tail, dims, a, here, blocks + last, width, LANES < i % 4, force, block_forces + last);
    UNROLL for (int axis = 0; axis < dims; axis++) forces[axis * stride + i] += total(force[axis]);
    z += total(sum);
  }
  return 2 * z;
}
SPECIALISE(repel_all)

// `y` and the zeroed `forces` have one row for each axis, padded to `stride`, a multiple of 4.
EXPORT double repulsion(const float *y, int n, int stride, int dims, double a, float *forces) {
  return specialised_repel_all(dims, a, (Job){y, n, stride, forces});
}
