// Attraction over a block-sparse P, for 2D maps with Student's kernel. Neighbouring points are put four
// to a block. They share many partners, so a point interacts with a whole block at once, and no
// coordinates have to be gathered.
#include "descent.h"

#define LATER __builtin_elementwise_max

// A large graph doesn't fit the cache, so its interactions are asked for this many turns early.
enum { AHEAD = 64 };

typedef struct { f4 x, y; } Block;

// A point's pairs with two blocks. Each p is a float's upper half, and is 0 where there is no pair.
struct Interaction { int blocks[2]; unsigned short p[4][2]; };

// A pair, as the later of its blocks lists it: the other block, and the two points' lanes.
typedef struct { int block; unsigned char lane, other_lane; unsigned short p; } Pair;

// All the pairs of two blocks, and the lanes of each that have any.
typedef struct { unsigned short p[4][4]; int lanes[2]; } Tile;

// Ranks the points, so that each four are neighbours. Those that find no three go to the back.
// `ranks` comes filled with −1.
EXPORT double rank_in_blocks(int n, const int *order, const int *starts, const int *j, int *ranks) {
  for (int turn = 0, front = 0, back = n; turn < n; turn++) {
    int i = order[turn], four[4] = {i}, count = 1;
    if (ranks[i] >= 0) continue;
    for (int at = starts[i]; at < starts[i + 1] && count < 4; at++)
      if (ranks[j[at]] < 0) four[count++] = j[at];
    for (int k = 0; k < count; k++) ranks[four[k]] = count == 4 ? front++ : --back;
  }
  return 0;
}

// Sorts the pairs by their later block. `ends` has a zero for each block, and one more.
EXPORT double sort_pairs(int n, const int *starts, const int *j, const double *p, const int *ranks, int *ends,
                         Pair *pairs) {
  for (int i = 0; i < n; i++)
    for (int at = starts[i]; at < starts[i + 1]; at++) ends[1 + (LATER(ranks[i], ranks[j[at]]) >> 2)]++;
  for (int block = 0; 4 * block < n; block++) ends[block + 1] += ends[block];
  for (int i = 0; i < n; i++)
    for (int at = starts[i]; at < starts[i + 1]; at++) {
      int own = LATER(ranks[i], ranks[j[at]]), other = ranks[i] + ranks[j[at]] - own;
      int half = (__builtin_bit_cast(int, (float)p[at]) + 0x8000) >> 16;
      pairs[ends[own >> 2]++] = (Pair){other >> 2, own & 3, other & 3, half};
    }
  return 0;
}

static void take_tiles(Scratch *scratch, int n, Tile **tiles, int **partners) {
  *tiles = TAKE(scratch, Tile, n / 4 + 1);
  *partners = TAKE(scratch, int, n / 4 + 2);
}

EXPORT double list_interactions_scratch_size(int n) {
  Scratch scratch = {};
  take_tiles(&scratch, n, &(Tile *){0}, &(int *){0});
  return scratch.used;
}

// Of two blocks, the one with fewer points involved lists the other. Each entry moves its point's
// place in `next` on, and if `writes` is written there. `memory` is zeroed.
EXPORT double list_interactions(int n, const int *ends, const Pair *pairs, char *memory, size_t size,
                                int *next, int writes, Interaction *interactions) {
  Scratch scratch = {memory, size};
  Tile *tiles;
  int *partners;
  take_tiles(&scratch, n, &tiles, &partners);
  if (!fits(&scratch)) return NO_ROOM;
  for (int block = 0, at = 0; 4 * block < n; block++) {
    int count = 0;
    for (; at < ends[block]; at++) {
      Pair pair = pairs[at];
      Tile *tile = tiles + pair.block;
      partners[count] = pair.block, count += !tile->lanes[0];
      tile->p[pair.lane][pair.other_lane] = pair.p;
      tile->lanes[0] |= 1 << pair.lane, tile->lanes[1] |= 1 << pair.other_lane;
    }
    for (int *other = partners; other < partners + count; tiles[*other++] = (Tile){}) {
      const Tile *tile = tiles + *other;
      int flips = __builtin_popcount(tile->lanes[1]) < __builtin_popcount(tile->lanes[0]);
      for (int lanes = tile->lanes[flips]; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes), place = next[4 * (flips ? *other : block) + lane]++;
        if (!writes) continue;
        interactions[place >> 1].blocks[place & 1] = flips ? block : *other;
        UNROLL for (int k = 0; k < 4; k++) interactions[place >> 1].p[k][place & 1] = tile->p[flips ? k : lane][flips ? lane : k];
      }
    }
  }
  return 0;
}

// Puts the points at their ranks in the zeroed `blocks`. `y` has one row for each axis.
EXPORT double pack_blocks(const double *y, int n, const int *ranks, Block *blocks) {
  for (int i = 0; i < n; i++) {
    float *place = (float *)(blocks + (ranks[i] >> 2)) + (ranks[i] & 3);
    place[0] = y[i], place[4] = y[n + i];
  }
  return 0;
}

#define JOIN(low, high) SHUFFLE(low, high, 0, 1, 2, 3, 4, 5, 6, 7)
#define LOW(eight) SHUFFLE(eight, eight, 0, 1, 2, 3)
#define HIGH(eight) SHUFFLE(eight, eight, 4, 5, 6, 7)

// Adds the interactions of the ranks from `first` to `stop` to `forces`. Returns their Σ p log₂(1/w).
EXPORT double attract_blocks(const Block *blocks, int first, int stop, const int *starts,
                             const Interaction *interactions, Block *forces) {
  double cost = 0;
  // Volatile, or a browser would build these constants anew in every turn of the loop.
  f4 ones = *(volatile f4[]){splat(1)};
  i4 upper = *(volatile i4[]){(i4){} - 0x10000};
  f8 one = JOIN(ones, ones);
  for (int rank = first; rank < stop; rank++) {
    int own = 8 * (rank >> 2) + (rank & 3);
    float x = ((const float *)blocks)[own], y = ((const float *)blocks)[own + 4];
    f4 fx = {}, fy = {}, bits = {};
    for (const Interaction *at = interactions + starts[rank], *end = interactions + starts[rank + 1]; at < end; at++) {
      __builtin_prefetch(at + AHEAD);
      int a = at->blocks[0], b = at->blocks[1];
      i4 halves = *(const i4 *)at->p;
      f8 p = (f8)JOIN(halves << 16, halves & upper);
      f8 dx = x - JOIN(blocks[a].x, blocks[b].x), dy = y - JOIN(blocks[a].y, blocks[b].y);
      f8 base = one + dx * dx + dy * dy, strength = p / base;
      dx *= strength, dy *= strength;
      fx += LOW(dx) + HIGH(dx), fy += LOW(dy) + HIGH(dy);
      forces[a].x -= LOW(dx), forces[a].y -= LOW(dy), forces[b].x -= HIGH(dx), forces[b].y -= HIGH(dy);
      // A float's bits are nearly 2²³ log₂ of it. Those of its fourth power err a quarter as much.
      base *= base, base *= base;
      f8 term = p * __builtin_convertvector((i8)base - (i8)one, f8);
      bits += LOW(term) + HIGH(term);
    }
    ((float *)forces)[own] += total(fx), ((float *)forces)[own + 4] += total(fy), cost += total(bits);
  }
  return cost / 0x1p25;
}

// Adds a part's forces to those of the blocks that it met.
EXPORT double add_blocks(const Block *part, int count, const int *blocks, Block *forces) {
  for (int k = 0; k < count; k++) forces[blocks[k]].x += part[k].x, forces[blocks[k]].y += part[k].y;
  return 0;
}

// `forces` has one row for each axis.
EXPORT double unpack_blocks(const Block *block_forces, int n, const int *ranks, double *forces) {
  for (int i = 0; i < n; i++) {
    const float *place = (const float *)(block_forces + (ranks[i] >> 2)) + (ranks[i] & 3);
    forces[i] = place[0], forces[n + i] = place[4];
  }
  return 0;
}

static void take_blocks(Scratch *scratch, int n, Block **blocks, Block **block_forces) {
  *blocks = TAKE(scratch, Block, (n + 3) / 4);
  *block_forces = TAKE(scratch, Block, (n + 3) / 4);
}

EXPORT double blocked_attraction_scratch_size(int n) {
  Scratch scratch = {};
  take_blocks(&scratch, n, &(Block *){0}, &(Block *){0});
  return scratch.used;
}

// All three at once, as a call costs small maps more than the first or the last does.
EXPORT double blocked_attraction(const double *y, int n, const int *ranks, const int *starts,
                                 const Interaction *interactions, char *memory, size_t size, double *forces) {
  Scratch scratch = {memory, size};
  Block *blocks;
  Block *block_forces;
  take_blocks(&scratch, n, &blocks, &block_forces);
  if (!fits(&scratch)) return NO_ROOM;
  for (int block = 0; 4 * block < n; block++) blocks[block] = block_forces[block] = (Block){};
  pack_blocks(y, n, ranks, blocks);
  double cost = attract_blocks(blocks, 0, n, starts, interactions, block_forces);
  unpack_blocks(block_forces, n, ranks, forces);
  return cost;
}
