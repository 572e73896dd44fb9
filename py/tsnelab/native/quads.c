// The pull, for flat maps with Student's kernel. Points that are neighbours are put four to a quad.
// They share many partners, so a point meets a whole quad at once, and nothing is gathered.
#include "simd.h"

#define LATER __builtin_elementwise_max

typedef struct { f4 x, y; } Quad;

// A point's pairs with two quads. Each p is a float's upper half, and is 0 where there is no pair.
typedef struct { int quads[2]; unsigned short p[4][2]; } Meeting;

// A pair, as the later of its quads lists it: the other quad, and the two points' lanes.
typedef struct { int quad; unsigned char lane, other_lane; unsigned short p; } Pair;

// All the pairs of two quads, and the lanes of each that have any.
typedef struct { unsigned short p[4][4]; int lanes[2]; } Tile;

// Ranks the points, so that each four are neighbours. Those that find no three go to the back.
// `ranks` comes filled with −1.
EXPORT double rank_by_fours(int n, const int *order, const int *starts, const int *j, int *ranks) {
  for (int turn = 0, front = 0, back = n; turn < n; turn++) {
    int i = order[turn], four[4] = {i}, count = 1;
    if (ranks[i] >= 0) continue;
    for (int at = starts[i]; at < starts[i + 1] && count < 4; at++)
      if (ranks[j[at]] < 0) four[count++] = j[at];
    for (int k = 0; k < count; k++) ranks[four[k]] = count == 4 ? front++ : --back;
  }
  return 0;
}

// Sorts the pairs by their later quad. `ends` has a zero for each quad, and one more.
EXPORT double sort_pairs(int n, const int *starts, const int *j, const double *p, const int *ranks, int *ends,
                         Pair *pairs) {
  for (int i = 0; i < n; i++)
    for (int at = starts[i]; at < starts[i + 1]; at++) ends[1 + (LATER(ranks[i], ranks[j[at]]) >> 2)]++;
  for (int quad = 0; 4 * quad < n; quad++) ends[quad + 1] += ends[quad];
  for (int i = 0; i < n; i++)
    for (int at = starts[i]; at < starts[i + 1]; at++) {
      int own = LATER(ranks[i], ranks[j[at]]), other = ranks[i] + ranks[j[at]] - own;
      int half = (__builtin_bit_cast(int, (float)p[at]) + 0x8000) >> 16;
      pairs[ends[own >> 2]++] = (Pair){other >> 2, own & 3, other & 3, half};
    }
  return 0;
}

// Of two quads, the one with fewer points involved goes to meet the other. Each visit moves its
// point's place in `next` on, and if `writes` is written there. `tiles` are zeroed.
EXPORT double arrange_meetings(int n, const int *ends, const Pair *pairs, Tile *tiles, int *met, int *next,
                               int writes, Meeting *meetings) {
  for (int quad = 0, at = 0; 4 * quad < n; quad++) {
    int count = 0;
    for (; at < ends[quad]; at++) {
      Pair pair = pairs[at];
      Tile *tile = tiles + pair.quad;
      met[count] = pair.quad, count += !tile->lanes[0];
      tile->p[pair.lane][pair.other_lane] = pair.p;
      tile->lanes[0] |= 1 << pair.lane, tile->lanes[1] |= 1 << pair.other_lane;
    }
    for (int *other = met; other < met + count; tiles[*other++] = (Tile){}) {
      const Tile *tile = tiles + *other;
      int flips = __builtin_popcount(tile->lanes[1]) < __builtin_popcount(tile->lanes[0]);
      for (int lanes = tile->lanes[flips]; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes), place = next[4 * (flips ? *other : quad) + lane]++;
        if (!writes) continue;
        meetings[place >> 1].quads[place & 1] = flips ? quad : *other;
        UNROLL for (int k = 0; k < 4; k++) meetings[place >> 1].p[k][place & 1] = tile->p[flips ? k : lane][flips ? lane : k];
      }
    }
  }
  return 0;
}

// Puts the points at their ranks in the zeroed `quads`. `y` has one row for each axis.
EXPORT double fill_quads(const double *y, int n, const int *ranks, Quad *quads) {
  for (int i = 0; i < n; i++) {
    float *place = (float *)(quads + (ranks[i] >> 2)) + (ranks[i] & 3);
    place[0] = y[i], place[4] = y[n + i];
  }
  return 0;
}

#define JOIN(low, high) SHUFFLE(low, high, 0, 1, 2, 3, 4, 5, 6, 7)
#define LOW(eight) SHUFFLE(eight, eight, 0, 1, 2, 3)
#define HIGH(eight) SHUFFLE(eight, eight, 4, 5, 6, 7)

// Adds the meetings of the ranks from `first` to `stop` to `pulls`. Returns their Σ p log₂(1/w).
EXPORT double meet(const Quad *quads, int first, int stop, const int *starts, const Meeting *meetings, Quad *pulls) {
  double cost = 0;
  // Volatile, or a browser would build these constants anew in every turn of the loop.
  f4 ones = *(volatile f4[]){splat(1)};
  i4 upper = *(volatile i4[]){(i4){} - 0x10000};
  f8 one = JOIN(ones, ones);
  for (int rank = first; rank < stop; rank++) {
    int own = 8 * (rank >> 2) + (rank & 3);
    float x = ((const float *)quads)[own], y = ((const float *)quads)[own + 4];
    f4 fx = {}, fy = {}, bits = {};
    for (const Meeting *at = meetings + starts[rank], *end = meetings + starts[rank + 1]; at < end; at++) {
      int a = at->quads[0], b = at->quads[1];
      i4 halves = *(const i4 *)at->p;
      f8 p = (f8)JOIN(halves << 16, halves & upper);
      f8 dx = x - JOIN(quads[a].x, quads[b].x), dy = y - JOIN(quads[a].y, quads[b].y);
      f8 base = one + dx * dx + dy * dy, strength = p / base;
      dx *= strength, dy *= strength;
      fx += LOW(dx) + HIGH(dx), fy += LOW(dy) + HIGH(dy);
      pulls[a].x -= LOW(dx), pulls[a].y -= LOW(dy), pulls[b].x -= HIGH(dx), pulls[b].y -= HIGH(dy);
      // A float's bits are nearly 2²³ log₂ of it. Those of its fourth power err a quarter as much.
      base *= base, base *= base;
      f8 term = p * __builtin_convertvector((i8)base - (i8)one, f8);
      bits += LOW(term) + HIGH(term);
    }
    ((float *)pulls)[own] += total(fx), ((float *)pulls)[own + 4] += total(fy), cost += total(bits);
  }
  return cost / 0x1p25;
}

// `pull` has one row for each axis.
EXPORT double empty_quads(const Quad *pulls, int n, const int *ranks, double *pull) {
  for (int i = 0; i < n; i++) {
    const float *place = (const float *)(pulls + (ranks[i] >> 2)) + (ranks[i] & 3);
    pull[i] = place[0], pull[n + i] = place[4];
  }
  return 0;
}

// All three at once, as a call costs small maps more than the first or the last does. `scratch` is
// zeroed room for the quads and their pulls.
EXPORT double pull(const double *y, int n, const int *ranks, const int *starts, const Meeting *meetings,
                   Quad *scratch, double *pulls) {
  fill_quads(y, n, ranks, scratch);
  double cost = meet(scratch, 0, n, starts, meetings, scratch + (n + 3) / 4);
  empty_quads(scratch + (n + 3) / 4, n, ranks, pulls);
  return cost;
}
