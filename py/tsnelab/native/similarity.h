// The native form of similarity.py, and what else the three forces share.
#pragma once
#include "simd.h"

typedef enum { STUDENT, GAUSSIAN, OTHER_TAIL } Tail;
typedef struct { f4 weight, log_weight, stiffness; } Similarity;

// What a caller doesn't use is never computed, as this is inlined.
INLINE Similarity similarity(f4 squared, Tail tail, float a) {
  if (tail == GAUSSIAN) return (Similarity){exp4(-squared), -squared, splat(1)};
  f4 base = 1 + (tail == STUDENT ? squared : squared * (1 / a)), stiffness = 1 / base;
  if (tail == STUDENT) return (Similarity){stiffness, rough_minus_log4(base), stiffness};
  f4 log_weight = -a * log4(base);
  return (Similarity){exp4(log_weight), log_weight, stiffness};
}

// A loop is compiled once for every kind of tail and of map, so it never branches on them. Each is
// a function of its own, which spares the browser from optimising those that a run doesn't use.
#define VARIANT(loop, tail, dims) \
  __attribute__((noinline)) static double loop##_##tail##dims(float a, const Job *job) { \
    return loop(tail, dims, a, *job); \
  }
#define SPECIALISE(loop) \
  VARIANT(loop, STUDENT, 2) VARIANT(loop, GAUSSIAN, 2) VARIANT(loop, OTHER_TAIL, 2) \
  VARIANT(loop, STUDENT, 3) VARIANT(loop, GAUSSIAN, 3) VARIANT(loop, OTHER_TAIL, 3) \
  static double specialised_##loop(int dims, double a, Job job) { \
    if (a == 1) return dims == 2 ? loop##_STUDENT2(1, &job) : loop##_STUDENT3(1, &job); \
    if (a == __builtin_inf()) return dims == 2 ? loop##_GAUSSIAN2(0, &job) : loop##_GAUSSIAN3(0, &job); \
    return dims == 2 ? loop##_OTHER_TAIL2(a, &job) : loop##_OTHER_TAIL3(a, &job); \
  }

// Turns four points into one vector for each axis.
INLINE void transpose(const f4 p[4], f4 axes[3]) {
  f4 xy01 = SHUFFLE(p[0], p[1], 0, 4, 1, 5), xy23 = SHUFFLE(p[2], p[3], 0, 4, 1, 5);
  axes[0] = SHUFFLE(xy01, xy23, 0, 1, 4, 5);
  axes[1] = SHUFFLE(xy01, xy23, 2, 3, 6, 7);
  axes[2] = SHUFFLE(SHUFFLE(p[0], p[1], 2, 6, 3, 7), SHUFFLE(p[2], p[3], 2, 6, 3, 7), 0, 1, 4, 5);
}

INLINE f4 squared_length(const f4 *offset, int dims) {
  f4 sum = offset[0] * offset[0] + offset[1] * offset[1];
  return dims == 3 ? sum + offset[2] * offset[2] : sum;
}
