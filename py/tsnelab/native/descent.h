// The kernels that a step is made of. Each is described where it is defined.
#pragma once
#include "scratch.h"

typedef struct Interaction Interaction;
typedef double Size(int n);
typedef double Update(int n, const double *y, const double *slope, const double *velocity, const double *gains,
                      double rate, double momentum, double longest, double *next);
typedef double Attraction(const double *y, int n, const int *ranks, const int *starts,
                          const Interaction *interactions, char *memory, size_t size, double *forces);
typedef double Repulsion(const double *y, int n, int leaf_size, int group_size, double theta, double reach,
                         double flat_within, char *memory, size_t size, double *sums);

EXPORT Update update;
EXPORT Attraction blocked_attraction;
EXPORT Repulsion dual_tree;
EXPORT Size blocked_attraction_scratch_size, dual_tree_scratch_size;
