// Native kernels of exact.searcher and pca.product. Both match two rows against a tile of 16 columns
// at a time, which keeps all the running sums in registers.
#include "simd.h"

enum { TILE = 16 };
typedef enum { DOT, SQUARED, ABSOLUTE } Term;
typedef unsigned long long Key;

INLINE void match(Term term, const float *upper, const float *lower, int length, const f4 *tile,
                  f4 sums[2][4]) {
  f8 wide[2][2] = {};
  for (int i = 0; i < length; i++, tile += 4) {
    float values[2] = {upper[i], lower[i]};
    UNROLL for (int k = 0; k < 4; k++) {
      f8 other = ((const f8 *)tile)[k / 2], gap = values[k % 2] - other;
      wide[k % 2][k / 2] += term == DOT       ? values[k % 2] * other
                            : term == SQUARED ? gap * gap
                                              : (f8)((u8)gap & 0x7fffffff);
    }
  }
  UNROLL for (int k = 0; k < 4; k++) {
    f8 sum = wide[k % 2][k / 2];
    sums[k % 2][k / 2 * 2] = SHUFFLE(sum, sum, 0, 1, 2, 3);
    sums[k % 2][k / 2 * 2 + 1] = SHUFFLE(sum, sum, 4, 5, 6, 7);
  }
}

EXPORT double product(const float *left, int rows, int inner, const f4 *tiles, int tile_count,
                      f4 *result) {
  for (int tile = 0; tile < tile_count; tile++)
    for (int row = 0; row < rows; row += 2) {
      f4 sums[2][4];
      match(DOT, left + row * inner, left + (row + 1) * inner, inner, tiles + tile * inner * 4, sums);
      UNROLL for (int k = 0; k < 8; k++)
        result[((row + k / 4) * tile_count + tile) * 4 + k % 4] = sums[k / 4][k % 4];
    }
  return 0;
}

// Splits keys[low..high] round the middle one, and returns where that lands.
static int split_keys(Key *keys, int low, int high) {
  int middle = low + (high - low) / 2, split = low;
  Key pivot = keys[middle];
  keys[middle] = keys[high];
  for (int i = low; i < high; i++) {
    Key key = keys[i];
    keys[i] = keys[split];
    keys[split] = key;
    split += key < pivot;
  }
  keys[high] = keys[split];
  keys[split] = pivot;
  return split;
}

// Quickselect: moves the `count` smallest keys to the front, the largest of them last.
static void keep_smallest(Key *keys, int size, int count) {
  for (int low = 0, high = size - 1; low < high;) {
    int split = split_keys(keys, low, high);
    if (split == count - 1) return;
    if (split < count) low = split + 1;
    else high = split - 1;
  }
}

// Quicksort, which recurses only into the smaller side.
static void sort_keys(Key *keys, int low, int high) {
  while (low < high) {
    int split = split_keys(keys, low, high);
    if (split - low < high - split) sort_keys(keys, low, split - 1), low = split + 1;
    else sort_keys(keys, split + 1, high), high = split - 1;
  }
}

// A query's candidates so far, and the distance that a new one must not exceed.
typedef struct { int size; float limit; } Shortlist;

// The hash of neighbors/ties.py, of eight numbers at once. With the inverse multiplier, the same
// steps undo it.
enum { MULTIPLIER = 0x045d9f3b, INVERSE_MULTIPLIER = 0x119de1f3 };
INLINE u8 hash_eight(u8 values, unsigned multiplier) {
  values = (values ^ values >> 16) * multiplier;
  values = (values ^ values >> 16) * multiplier;
  return values ^ values >> 16;
}

INLINE unsigned hashed(unsigned value, unsigned multiplier) {
  return hash_eight((u8){value}, multiplier)[0];
}

static unsigned seed_of(const float *query, int length) {
  unsigned seed = 0;
  for (int i = 0; i < length; i++)
    seed += hashed(__builtin_bit_cast(unsigned, query[i] + 0.0f) + i * 0x9e3779b1u, MULTIPLIER);
  return seed;
}

// A key is a distance's bits above a hash of an index, so keys sort by distance, and ties in an order
// of the query's own. The last of the `room` keys, which no candidate reaches, holds the query's seed.
INLINE void offer(const f4 sums[4], const int *indices, int count, int room, Key *keys,
                  Shortlist *list) {
  f4 best = min4(min4(sums[0], sums[1]), min4(sums[2], sums[3]));
  float limit = list->limit;
  if (!__builtin_reduce_or(best <= limit)) return;
  int size = list->size;
  unsigned seed = keys[room - 1];
  u8 hashes[2];
  UNROLL for (int k = 0; k < 2; k++)
    hashes[k] = hash_eight(((const u8 *)indices)[k] ^ seed, MULTIPLIER);
  UNROLL for (int k = 0; k < TILE; k++) {
    float distance = sums[k / 4][k % 4];
    keys[size] = (Key)__builtin_bit_cast(unsigned, distance) << 32 | ((unsigned *)hashes)[k];
    size += distance <= limit;
  }
  if (size + TILE >= room) {
    keep_smallest(keys, size, count);
    size = count;
    list->limit = __builtin_bit_cast(float, (unsigned)(keys[count - 1] >> 32));
  }
  list->size = size;
}

// Some queries look in a cell's tiles.
typedef struct { int first_tile, stop_tile, query_count; } Visit;

// Leaves each query's `count` nearest, sorted, at the front of its `room` keys, as a distance above
// an index. `visitors` has each visit's queries in turn. A tile's empty places are infinitely far away.
EXPORT double nearest(const float *queries, int rows, const f4 *tiles, const int *indices, int length,
                      const Visit *visits, int visit_count, const int *visitors, int count, int room,
                      int manhattan, Key *keys, Shortlist *lists) {
  for (int row = 0; row < rows; row++) {
    lists[row] = (Shortlist){0, __FLT_MAX__};
    keys[row * room + room - 1] = seed_of(queries + row * length, length);
  }
  for (const Visit *visit = visits; visit < visits + visit_count; visitors += visit++->query_count)
    for (int tile = visit->first_tile; tile < visit->stop_tile; tile++)
      for (int k = 0; k < visit->query_count; k += 2) {
        int upper = visitors[k], lower = visitors[k + (k + 1 < visit->query_count)];
        const float *first = queries + upper * length, *second = queries + lower * length;
        f4 sums[2][4];
        if (manhattan) match(ABSOLUTE, first, second, length, tiles + (long long)tile * length * 4, sums);
        else match(SQUARED, first, second, length, tiles + (long long)tile * length * 4, sums);
        offer(sums[0], indices + tile * TILE, count, room, keys + upper * room, lists + upper);
        if (lower != upper)
          offer(sums[1], indices + tile * TILE, count, room, keys + lower * room, lists + lower);
      }
  for (int row = 0; row < rows; row++) {
    Key *own = keys + row * room;
    unsigned seed = own[room - 1];
    keep_smallest(own, lists[row].size, count);
    sort_keys(own, 0, count - 1);
    for (int k = 0; k < count; k++)
      own[k] = own[k] >> 32 << 32 | (hashed(own[k], INVERSE_MULTIPLIER) ^ seed);
  }
  return 0;
}

// Native kernel of exact.return_ranks. It sorts the lists' entries by the point that they name, and then
// answers each point's at once. `ends` (n + 1, zeroed), `entries` and `rank_of` (n) are scratch space.
EXPORT double return_ranks(const int *indices, int n, int count, int *ends, int *entries,
                           short *rank_of, short *ranks) {
  for (int entry = 0; entry < n * count; entry++) ends[indices[entry] + 1]++;
  for (int i = 0; i < n; i++) ends[i + 1] += ends[i], rank_of[i] = count;
  for (int entry = 0; entry < n * count; entry++) entries[ends[indices[entry]]++] = entry;
  for (int i = 0, next = 0; i < n; i++, indices += count) {
    for (int rank = 0; rank < count; rank++) rank_of[indices[rank]] = rank;
    for (; next < ends[i]; next++) ranks[entries[next]] = rank_of[(unsigned)entries[next] / count];
    for (int rank = 0; rank < count; rank++) rank_of[indices[rank]] = count;
  }
  return 0;
}
