// Vector types and elementary functions, for WebAssembly and for processors. No fused or relaxed
// instruction is used, so every browser computes the same bits.
#pragma once

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("clang loop unroll(full)")
#define SHUFFLE __builtin_shufflevector

// NumPy promises no 16-byte alignment.
typedef float f4 __attribute__((vector_size(16), aligned(4)));
typedef int i4 __attribute__((vector_size(16), aligned(4)));
typedef double d2 __attribute__((vector_size(16), aligned(8)));
typedef long long l2 __attribute__((vector_size(16), aligned(8)));

// Eight lanes are one register with AVX2, and two elsewhere. The sums are the same.
typedef float f8 __attribute__((vector_size(32), aligned(4)));
typedef int i8 __attribute__((vector_size(32), aligned(4)));
typedef unsigned u8 __attribute__((vector_size(32), aligned(4)));

#define LANES ((i4){0, 1, 2, 3})

INLINE f4 splat(float x) { return (f4){x, x, x, x}; }
INLINE f4 only(i4 mask, f4 x) { return (f4)(mask & (i4)x); }

// The four that a compiler doesn't find the one instruction for.
#if defined(__wasm__)
#include <wasm_simd128.h>
INLINE f4 min4(f4 a, f4 b) { return (f4)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
INLINE f4 max4(f4 a, f4 b) { return (f4)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }
INLINE d2 min2(d2 a, d2 b) { return (d2)wasm_f64x2_pmin((v128_t)a, (v128_t)b); }
INLINE d2 max2(d2 a, d2 b) { return (d2)wasm_f64x2_pmax((v128_t)a, (v128_t)b); }
#elif defined(__x86_64__)
INLINE f4 min4(f4 a, f4 b) { return __builtin_ia32_minps(b, a); }
INLINE f4 max4(f4 a, f4 b) { return __builtin_ia32_maxps(b, a); }
INLINE d2 min2(d2 a, d2 b) { return __builtin_ia32_minpd(b, a); }
INLINE d2 max2(d2 a, d2 b) { return __builtin_ia32_maxpd(b, a); }
#else
#define min4 __builtin_elementwise_minnum
#define max4 __builtin_elementwise_maxnum
#define min2 min4
#define max2 max4
#endif

// Two floats are moved as the bits of one double.
typedef double two_floats __attribute__((aligned(4), may_alias));
INLINE f4 two_pairs(const float *a, const float *b) {
  return (f4)(d2){*(const two_floats *)a, *(const two_floats *)b};
}

INLINE float total(f4 x) { return (x[0] + x[1]) + (x[2] + x[3]); }

// ln x for x > 0: x = m·2^e with m near 1, and ln m = 2 atanh((m − 1) / (m + 1)).
INLINE f4 log4(f4 x) {
  i4 exponent = ((i4)x - 0x3f3504f3) >> 23;  // The bits of √½.
  f4 m = (f4)((i4)x - (exponent << 23));
  f4 s = (m - 1) / (m + 1), s2 = s * s;
  f4 series = s * (2 + s2 * (2.f / 3 + s2 * (2.f / 5 + s2 * (2.f / 7))));
  return series + __builtin_convertvector(exponent, f4) * 0.69314718f;
}

// −ln x for x ≥ 1, to within 4e-6: a best fit in two terms. KL's sum needs no more.
INLINE f4 rough_minus_log4(f4 x) {
  i4 exponent = ((i4)x - 0x3f3504f3) & -(1 << 23);
  f4 m = (f4)((i4)x - exponent);
  f4 s = (1 - m) / (m + 1);
  return s * (1.9998880f + s * s * 0.6817358f) - __builtin_convertvector(exponent, f4) * 0x1.62e43p-24f;
}

// e^x for x ≤ 88: 2^k times a Taylor series. It stops at e^-60, as subnormal floats are slow.
INLINE f4 exp4(f4 x) {
  x = max4(x, splat(-60));
  f4 shifted = x * 1.44269504f + 0x1.8p23f;  // Rounds, and leaves k in the low bits.
  f4 r = x - (shifted - 0x1.8p23f) * 0.69314718f;
  f4 sum = splat(1);
  UNROLL for (int term = 6; term > 0; term--) sum = 1 + sum * (r * (1.f / term));
  return (f4)((i4)sum + ((i4)shifted << 23));
}

// The same in double precision.
INLINE d2 exp2d(d2 x) {
  x = max2(x, (d2){-200, -200});
  d2 shifted = x * 1.4426950408889634 + 0x1.8p52;
  d2 r = x - (shifted - 0x1.8p52) * 0.6931471805599453, r2 = r * r, r4 = r2 * r2;
  d2 low = (1 + r) + r2 * (1. / 2 + r * (1. / 6));
  d2 high = (1. / 24 + r * (1. / 120)) + r2 * (1. / 720 + r * (1. / 5040)) + r4 * (1. / 40320);
  return (d2)((l2)(low + r4 * high) + ((l2)shifted << 52));
}

INLINE double log1d(double x) {
  long long bits = __builtin_bit_cast(long long, x), exponent = (bits - 0x3fe6a09e667f3bcd) >> 52;
  double m = __builtin_bit_cast(double, bits - (exponent << 52));
  double s = (m - 1) / (m + 1), sum = 0;
  UNROLL for (int term = 15; term > 0; term -= 2) sum = 2. / term + sum * s * s;
  return s * sum + (double)exponent * 0.6931471805599453;
}
