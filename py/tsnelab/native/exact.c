// Twin of forces/exact.py.
#include "similarity.h"

// Pushes one point against the four of a block, and them against it.
INLINE f4 push_block(Tail tail, int dims, float a, const f4 *here, const f4 *y, int stride,
                     i4 wanted, f4 *force, f4 *push) {
  f4 offset[3];
  UNROLL for (int axis = 0; axis < dims; axis++) offset[axis] = here[axis] - y[axis * stride];
  Similarity w = similarity(squared_length(offset, dims), tail, a);
  f4 weight = only(wanted, w.weight), strength = weight * (tail == STUDENT ? weight : w.stiffness);
  UNROLL for (int axis = 0; axis < dims; axis++) {
    force[axis] += strength * offset[axis];
    push[axis * stride] -= strength * offset[axis];
  }
  return weight;
}

typedef struct { const float *y; int n, stride; float *push; } Job;

INLINE double push_all(Tail tail, int dims, float a, Job job) {
  const float *y = job.y;
  float *push = job.push;
  const f4 *blocks = (const f4 *)y;
  f4 *pushes = (f4 *)push;
  int stride = job.stride, width = stride / 4;
  double z = 0;
  for (int i = 1; i < job.n; i++) {
    f4 here[3], force[3] = {}, sum = {};
    UNROLL for (int axis = 0; axis < dims; axis++) here[axis] = splat(y[axis * stride + i]);
    int last = i / 4;
    for (int b = 0; b < last; b++)
      sum += push_block(tail, dims, a, here, blocks + b, width, LANES >= 0, force, pushes + b);
    sum += push_block(tail, dims, a, here, blocks + last, width, LANES < i % 4, force, pushes + last);
    UNROLL for (int axis = 0; axis < dims; axis++) push[axis * stride + i] += total(force[axis]);
    z += total(sum);
  }
  return 2 * z;
}
SPECIALISE(push_all)

// `y` and the zeroed `push` have one row for each axis, padded to `stride`, a multiple of 4.
EXPORT double repulsion(const float *y, int n, int stride, int dims, double a, float *push) {
  return specialised_push_all(dims, a, (Job){y, n, stride, push});
}
