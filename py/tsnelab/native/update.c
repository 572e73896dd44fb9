// The native kernel of optimizer.update, for 2D maps. Each array has one row for each axis.
#include "descent.h"

// `next` takes the positions, the velocity and the gains.
EXPORT double update(int n, const double *y, const double *slope, const double *velocity,
                     const double *gains, double rate, double momentum, double longest, double *next) {
  double *moves = next + 2 * n, *new_gains = next + 4 * n;
  for (int k = 0; k < 2 * n; k += 2) {
    d2 down = *(const d2 *)(slope + k), before = *(const d2 *)(velocity + k), gain = *(const d2 *)(gains + k);
    l2 downhill = (l2)(down * before < 0);
    gain = max2((d2)((downhill & (l2)(gain + 0.2)) | (~downhill & (l2)(gain * 0.8))), (d2){0.01, 0.01});
    *(d2 *)(new_gains + k) = gain;
    *(d2 *)(moves + k) = momentum * before - rate * gain * down;
  }
  d2 sum = {};
  for (int i = 0; i < n; i++) {
    d2 move = {moves[i], moves[n + i]}, squares = move * move;
    if (squares[0] + squares[1] > longest * longest) {
      move *= longest / __builtin_sqrt(squares[0] + squares[1]);
      moves[i] = move[0], moves[n + i] = move[1];
    }
    d2 place = (d2){y[i], y[n + i]} + move;
    next[i] = place[0], next[n + i] = place[1], sum += place;
  }
  for (int axis = 0; axis < 2; axis++) {
    double mean = sum[axis] / n;
    for (int i = 0; i < n; i++) next[axis * n + i] -= mean;
  }
  return 0;
}
