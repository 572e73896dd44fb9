// The repulsion of a finished map on new points, by Barnes-Hut. Each walks the tree by itself, so
// its place never depends on which others are placed with it.
#include "similarity.h"
#include "tree.h"

typedef struct {
  Tree tree;
  int *queue;
  f4 *bodies;
  float theta;
  const double *new_points;
  int count;
  double *sums;
} Job;

// Lists the far cells and the near points, and fills out the last four with bodies of no mass.
static int list_bodies_for(const Job *job, f4 point) {
  int count = 0, queued = 1;
  job->queue[0] = 0;
  for (int next = 0; next < queued; next++) {
    int index = job->queue[next];
    Cell cell = job->tree.cells[index];
    f4 gap = (cell.body - point) * (cell.body - point);
    float width = job->tree.widths[index];
    if (width * width < job->theta * job->theta * (gap[0] + gap[1] + gap[2]))
      job->bodies[count++] = cell.body;
    else if (cell.child_count)
      for (int k = 0; k < cell.child_count; k++) job->queue[queued++] = cell.first_child + k;
    else
      for (int i = cell.start; i < cell.stop; i++) job->bodies[count++] = job->tree.points[i];
  }
  UNROLL for (int k = 0; k < 3; k++) job->bodies[count + k] = (f4){};
  return count;
}

INLINE double repel_each(Tail tail, int dims, float a, Job job) {
  for (int row = 0; row < job.count; row++) {
    const double *place = job.new_points + row * dims;
    f4 point = {place[0], place[1], dims == 3 ? place[2] : 0}, force[3] = {}, z = {};
    for (const f4 *four = job.bodies, *end = four + list_bodies_for(&job, point); four < end; four += 4) {
      f4 offset[3], mass = {four[0][3], four[1][3], four[2][3], four[3][3]};
      transpose(four, offset);
      UNROLL for (int axis = 0; axis < dims; axis++) offset[axis] = point[axis] - offset[axis];
      Similarity w = similarity(squared_length(offset, dims), tail, a);
      z += mass * w.weight;
      UNROLL for (int axis = 0; axis < dims; axis++) force[axis] += mass * w.weight * w.stiffness * offset[axis];
    }
    double *sums = job.sums + row * (dims + 1);
    UNROLL for (int axis = 0; axis < dims; axis++) sums[axis] = total(force[axis]);
    sums[dims] = total(z);
  }
  return 0;
}
SPECIALISE(repel_each)

static void take_job(Scratch *scratch, int n, Job *job) {
  job->tree = take_tree(scratch, n);
  job->bodies = TAKE(scratch, f4, n + SPARE);
  job->queue = TAKE(scratch, int, most_cells(n));
}

EXPORT double repel_new_points_scratch_size(int n) {
  Scratch scratch = {};
  take_job(&scratch, n, &(Job){});
  return scratch.used;
}

// `y` has one row for each axis, and `new_points` one for each point. So has `sums`: its force, then its Z.
EXPORT double repel_new_points(const double *y, int n, int dims, int leaf_size, double theta, double a,
                           const double *new_points, int count, char *memory, size_t size, double *sums) {
  Scratch scratch = {memory, size};
  Job job = {.theta = theta, .new_points = new_points, .count = count, .sums = sums};
  take_job(&scratch, n, &job);
  if (!fits(&scratch)) return NO_ROOM;
  if (dims == 2) build(y, n, 2, leaf_size, &job.tree);
  else build(y, n, 3, leaf_size, &job.tree);
  return specialised_repel_each(dims, a, job);
}
