// Working memory. Python allocates one block, and a kernel takes its arrays from that.
//
// Each kernel has one function that takes all its arrays. Run on an empty block, that function
// measures them, which is what the kernel's `_scratch_size` export returns.
#pragma once
#include "simd.h"

typedef __SIZE_TYPE__ size_t;

// What a kernel returns, before it writes anything, if its block is too small. No sum reaches it.
#define NO_ROOM (-__DBL_MAX__)

// AddressSanitizer sees only the ends of the block, so it is told of a gap after each array.
#if __has_feature(address_sanitizer)
void __asan_poison_memory_region(const volatile void *start, size_t size);
void __asan_unpoison_memory_region(const volatile void *start, size_t size);
#define GAP 1024
#define ALLOW __asan_unpoison_memory_region
#define FORBID __asan_poison_memory_region
#else
#define GAP 0
#define ALLOW(start, size) (void)0
#define FORBID(start, size) (void)0
#endif

typedef struct {
  char *start;
  size_t size;
  size_t used;
} Scratch;

INLINE int fits(const Scratch *scratch) { return scratch->used <= scratch->size; }

// Gives the next `bytes` of the block, or null if they don't fit.
INLINE void *take(Scratch *scratch, size_t bytes) {
  size_t offset = scratch->used;
  scratch->used += (bytes + 15) / 16 * 16 + GAP;
  if (!fits(scratch)) return 0;
  ALLOW(scratch->start + offset, bytes);
  FORBID(scratch->start + offset + bytes, scratch->used - offset - bytes);
  return scratch->start + offset;
}

#define TAKE(scratch, type, count) ((type *)take(scratch, sizeof(type) * (size_t)(count)))
