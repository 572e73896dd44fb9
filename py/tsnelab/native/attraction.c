// The native kernel of forces/attraction.py.
#include "scratch.h"
#include "similarity.h"

// A point and its force share a cache line, as partners are visited in no order. The pair is
// (x, y, x force, y force) in 2D, and two vectors in 3D.
INLINE float *particle(float *all, int dims, int twice_index) {
  return all + twice_index * (dims == 2 ? 2 : 4);  // Times 8 is free in an address; 16 is not.
}

// In 2D a vector holds two points.
INLINE f4 attract_four_2d(Tail tail, float a, float *partner[4], f4 here, f4 p, f4 *force) {
  f4 offset[2];
  UNROLL for (int k = 0; k < 2; k++) offset[k] = here - two_pairs(partner[2 * k], partner[2 * k + 1]);
  f4 left = offset[0] * offset[0], right = offset[1] * offset[1];
  f4 squared = SHUFFLE(left, right, 0, 2, 4, 6) + SHUFFLE(left, right, 1, 3, 5, 7);
  Similarity w = similarity(squared, tail, a);
  f4 strength = p * w.stiffness;
  offset[0] *= SHUFFLE(strength, strength, 0, 0, 1, 1);
  offset[1] *= SHUFFLE(strength, strength, 2, 2, 3, 3);
  UNROLL for (int k = 0; k < 2; k++) {
    float *first = partner[2 * k] + 2, *second = partner[2 * k + 1] + 2;
    d2 updated = (d2)(two_pairs(first, second) - offset[k]);
    *(two_floats *)first = updated[0], *(two_floats *)second = updated[1];
  }
  *force += offset[0] + offset[1];
  return p * w.log_weight;
}

INLINE f4 attract_four_3d(Tail tail, float a, float *partner[4], f4 here, f4 p, f4 *force) {
  f4 offset[4], axes[3];
  UNROLL for (int k = 0; k < 4; k++) offset[k] = here - *(f4 *)partner[k];
  transpose(offset, axes);
  Similarity w = similarity(squared_length(axes, 3), tail, a);
  f4 strength = p * w.stiffness;
  UNROLL for (int k = 0; k < 4; k++) {
    offset[k] *= splat(strength[k]);
    ((f4 *)partner[k])[1] -= offset[k];
  }
  *force += (offset[0] + offset[1]) + (offset[2] + offset[3]);
  return p * w.log_weight;
}

typedef struct { int twice_j[4]; f4 p; } FourPairs;
typedef struct { float *all; int n; const int *starts; const FourPairs *fours; } Job;

INLINE double attract_all(Tail tail, int dims, float a, Job job) {
  double p_log_w = 0;
  for (int i = 0; i < job.n; i++) {
    float *own = particle(job.all, dims, 2 * i), *partner[4];
    f4 here = dims == 2 ? two_pairs(own, own) : *(f4 *)own, force = {}, sum = {};
    const FourPairs *end = job.fours + job.starts[i + 1];
    for (const FourPairs *four = job.fours + job.starts[i]; four < end; four++) {
      UNROLL for (int k = 0; k < 4; k++) partner[k] = particle(job.all, dims, four->twice_j[k]);
      sum += dims == 2 ? attract_four_2d(tail, a, partner, here, four->p, &force)
                       : attract_four_3d(tail, a, partner, here, four->p, &force);
    }
    if (dims == 2) own[2] += force[0] + force[2], own[3] += force[1] + force[3];
    else ((f4 *)own)[1] += force;
    p_log_w += total(sum);
  }
  return p_log_w;
}
SPECIALISE(attract_all)

static float *take_particles(Scratch *scratch, int n, int dims) {
  return TAKE(scratch, float, (dims == 2 ? 4 : 8) * (size_t)n);
}

EXPORT double attraction_scratch_size(int n, int dims) {
  Scratch scratch = {};
  take_particles(&scratch, n, dims);
  return scratch.used;
}

// `y` and `forces` have one row for each axis. `memory` is zeroed. Returns Σ p ln w.
EXPORT double attraction(const double *y, int n, int dims, const int *starts, const FourPairs *fours,
                         double a, char *memory, size_t size, double *forces) {
  float *all = take_particles(&(Scratch){memory, size}, n, dims);
  if (!all) return NO_ROOM;
  int half = dims == 2 ? 2 : 4;
  for (int axis = 0; axis < dims; axis++)
    for (int i = 0; i < n; i++) all[2 * half * i + axis] = (float)y[axis * n + i];
  double p_log_w = specialised_attract_all(dims, a, (Job){all, n, starts, fours});
  for (int axis = 0; axis < dims; axis++)
    for (int i = 0; i < n; i++) forces[axis * n + i] = all[2 * half * i + half + axis];
  return p_log_w;
}

// Packs P for the loop above. A row is filled out with its own point, at p = 0.
EXPORT double pack_pairs(int n, const int *starts, const int *j, const double *p, int *four_starts,
                         FourPairs *fours) {
  int count = four_starts[0] = 0;
  for (int i = 0; i < n; four_starts[++i] = count)
    for (int at = starts[i], stop = starts[i + 1]; at < stop; count++)
      UNROLL for (int k = 0; k < 4; k++, at++) {
        fours[count].twice_j[k] = 2 * (at < stop ? j[at] : i);
        fours[count].p[k] = at < stop ? (float)p[at] : 0;
      }
  return 0;
}
