"""One step's numbers, against the same sums made one at a time with no NumPy."""

import math
import random

import pytest
from scipy.optimize import brentq

from tsnelab.methods.tsne import blackboard

SIX = range(6)


def table(entry):
    return [[0 if i == j else entry(i, j) for j in SIX] for i in SIX]


def by_hand(data, places, perplexity, rate):
    d = table(lambda i, j: math.dist(data[i], data[j]))

    def entropy(i, sigma):
        nearest = min(d[i][j] for j in SIX if j != i)
        heights = [math.exp((nearest**2 - d[i][j] ** 2) / 2 / sigma**2) for j in SIX if j != i]
        return -sum(h / sum(heights) * math.log2(h / sum(heights)) for h in heights if h)

    def weights(Y):
        return table(lambda i, j: 1 / (1 + math.dist(Y[i], Y[j]) ** 2))

    def kl_rows(w):
        z = sum(map(sum, w))
        return [sum(x * math.log(x * z / w[i][j]) for j, x in enumerate(p[i]) if x) for i in SIX]

    sigma = [brentq(lambda s, i=i: 2 ** entropy(i, s) - perplexity, 0.01, 99) for i in SIX]
    bell = table(lambda i, j: math.exp(-(d[i][j] ** 2) / (2 * sigma[i] ** 2)))
    conditional = table(lambda i, j: bell[i][j] / sum(bell[i]))
    p = table(lambda i, j: (conditional[i][j] + conditional[j][i]) / 12)
    w = weights(places)
    z = sum(map(sum, w))
    spring = table(lambda i, j: 4 * (p[i][j] - w[i][j] / z) * w[i][j])
    pair = [
        [[spring[i][j] * (places[j][k] - places[i][k]) for k in (0, 1)] for j in SIX] for i in SIX
    ]
    force = [[sum(one[k] for one in pair[i]) for k in (0, 1)] for i in SIX]
    moved = [[places[i][k] + rate * force[i][k] for k in (0, 1)] for i in SIX]

    tries, ranges = [], [(0, 8 * max(row)) for row in d]
    for _ in range(blackboard.TRIES):
        middles = [sum(ends) / 2 for ends in ranges]
        bits = [entropy(i, middles[i]) for i in SIX]
        low, high = zip(*ranges, strict=True)
        found = [2**h for h in bits]
        tries.append(
            {"low": low, "high": high, "sigma": middles, "entropy": bits, "perplexity": found}
        )
        ranges = [
            (low[i], middles[i]) if found[i] > perplexity else (middles[i], high[i]) for i in SIX
        ]
    last = {"low": sigma, "high": sigma, "sigma": sigma, "perplexity": [perplexity] * 6}
    return {
        "data": data,
        "map": places,
        "perplexity": perplexity,
        "rate": rate,
        "distance": d,
        "tries": [*tries, last | {"entropy": [math.log2(perplexity)] * 6}],
        "sigma": sigma,
        "bell": bell,
        "conditional": conditional,
        "p": p,
        "mapDistance": table(lambda i, j: math.dist(places[i], places[j])),
        "w": w,
        "z": z,
        "q": table(lambda i, j: w[i][j] / z),
        "klRows": kl_rows(w),
        "kl": sum(kl_rows(w)),
        "spring": spring,
        "pairForce": pair,
        "force": force,
        "moved": moved,
        "klAfter": sum(kl_rows(weights(moved))),
    }


def leaves(value, path=()):
    if isinstance(value, int | float):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: x for key, inner in items for at, x in leaves(inner, (*path, key)).items()}


@pytest.mark.parametrize("seed", range(6))
def test_every_number(seed):
    chance = random.Random(seed)
    setup = [blackboard.DATA, blackboard.MAP, blackboard.PERPLEXITY]
    if seed:
        data, places = (
            [[chance.uniform(*r) for _ in "xy"] for _ in SIX] for r in ((0, 10), (-3, 3))
        )
        setup = [data, places, chance.uniform(1.5, 4.5)]
    expected = leaves(by_hand(*setup, blackboard.RATE))
    assert leaves(blackboard.one_step(*setup)) == pytest.approx(expected, rel=1e-6, abs=1e-9)
