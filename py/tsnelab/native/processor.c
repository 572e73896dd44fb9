// What loading needs: Windows' entry point, and whether the build for newer processors will run.
#include "simd.h"

#ifdef _WIN32
int DllMainCRTStartup(void *library, unsigned reason, void *reserved) { return 1; }
#endif

#ifdef __x86_64__
#include <cpuid.h>

EXPORT double has_avx2(void) {
  unsigned a, b, c, d, wanted = bit_OSXSAVE | bit_AVX;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & wanted) != wanted) return 0;
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  int keeps_wide_registers = (a & 6) == 6;  // The system must save them when it switches tasks.
  return keeps_wide_registers && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}
#else
EXPORT double has_avx2(void) { return 0; }
#endif
