// The native kernels of affinities.calibrate and affinities.symmetrised.
#include "simd.h"

typedef struct { double total, mean, variance; } Moments;

// Writes exp(−βd²) to `weights`, and returns the moments of βd² under them.
static Moments weigh(const double *squared, int count, double beta, double *weights) {
  d2 sum = {}, first = {}, second = {};
  for (int j = 0; j < count; j += 2) {
    int paired = j + 1 < count;
    d2 x = beta * (paired ? *(const d2 *)(squared + j) : (d2){squared[j], __builtin_inf()});
    x = min2(x, (d2){200, 200});
    d2 weight = exp2d(-x);
    weights[j] = weight[0];
    if (paired) weights[j + 1] = weight[1];
    sum += weight;
    first += weight * x;
    second += weight * x * x;
  }
  double total = sum[0] + sum[1], mean = (first[0] + first[1]) / total;
  return (Moments){total, mean, (second[0] + second[1]) / total - mean * mean};
}

// This keeps the reference's bracket on ln β, but takes Newton's step whenever that lands inside it,
// and so reaches the same root in about 5 passes instead of 32.
EXPORT double calibrate(const double *squared, int rows, int count, double entropy, double range,
                        double *p, double *betas) {
  for (int row = 0; row < rows; row++, squared += count, p += count) {
    double low = -range, high = range, log_beta = 1.2;
    Moments moments;
    for (int pass = 0; pass < 64; pass++) {
      betas[row] = 1 / exp2d((d2){-log_beta - range})[0] * exp2d((d2){-range})[0];
      moments = weigh(squared, count, betas[row], p);
      double excess = log1d(moments.total) + moments.mean - entropy;
      if (__builtin_fabs(excess) < 1e-8 || high - low < 1e-8) break;
      if (excess > 0) low = log_beta;
      else high = log_beta;
      double newton = log_beta + excess / moments.variance;  // ∂H/∂ln β = −variance.
      log_beta = low < newton && newton < high && pass < 24 ? newton : (low + high) / 2;
    }
    double scale = 1 / moments.total;
    for (int j = 0; j < count; j++) p[j] *= scale;
  }
  return 0;
}

// Rows of `indices` and `ranks` are `listed` long. Every pair is written, and those kept are counted.
EXPORT double symmetrise(const double *given, int count, const int *indices, const short *ranks,
                         int listed, int start, int stop, double least, int geometric, int *counts,
                         int *partners, double *weights) {
  int kept = 0;
  for (int i = start; i < stop; i++) {
    int before = kept;
    for (int k = 0; k < count; k++) {
      int j = indices[i * listed + k], rank = ranks[i * listed + k], mutual = rank < count;
      double own = given[i * count + k], returned = given[-mutual & (j * count + rank)] * mutual;
      double p = geometric ? __builtin_sqrt(own * returned) : own + returned;
      partners[kept] = j, weights[kept] = p;
      kept += ((!mutual) | (i < j)) & (p > least);
    }
    counts[i - start] = kept - before;
  }
  return kept;
}
