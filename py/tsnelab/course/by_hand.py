"""The parts of one step, on numbers small enough for a pencil."""

import numpy as np
from numpy.random import Generator

from ..arrays import Floats
from ..messages import say
from .judging import Exercise


def _figures(**values: float) -> dict[str, float]:
    return {name: round(float(value), 4) for name, value in values.items()}


def conditional(random: Generator) -> Exercise:
    d = np.sort(random.choice(np.arange(5, 40), 3, replace=False)) / 10
    sigma = random.integers(8, 21) / 10
    bell = np.exp(-(d**2) / (2 * sigma**2))

    def share(weights: Floats) -> float:
        return float(weights[0] / weights.sum())

    working = _figures(b=bell[0], c=bell[1], d=bell[2], total=bell.sum(), answer=share(bell))
    return Exercise(
        say("course.conditional", b=d[0], c=d[1], d=d[2], sigma=sigma),
        share(bell),
        {
            bell[0]: say("course.slip.height"),
            share(np.exp(-d / (2 * sigma**2))): say("course.slip.unsquared"),
            share(bell**2): say("course.slip.no_two"),
            share(np.append(bell, 1)): say("course.slip.self"),
        },
        say("course.conditional.working", **working),
        tolerance=0.006,
        hint=say("course.conditional.hint"),
    )


def perplexity(random: Generator) -> Exercise:
    p = np.sort(random.multinomial(46, random.dirichlet(np.ones(4))) + 1)[::-1] / 50
    entropy = -(p * np.log2(p)).sum()
    return Exercise(
        say("course.perplexity", b=p[0], c=p[1], d=p[2], e=p[3]),
        2**entropy,
        {
            entropy: say("course.slip.entropy"),
            2 ** (entropy * np.log(2)): say("course.slip.bases"),
            2**-entropy: say("course.slip.entropy_sign"),
            4: say("course.slip.count"),
        },
        say("course.perplexity.working", **_figures(entropy=entropy, answer=2**entropy)),
        tolerance=0.03,
        hint=say("course.perplexity.hint"),
        halfway={entropy * np.log(2): say("course.slip.nats")},
    )


def joint(random: Generator) -> Exercise:
    there, back, n = (
        random.integers(40, 90) / 100,
        random.integers(8, 30) / 100,
        random.integers(4, 9),
    )
    answer = (there + back) / (2 * n)
    return Exercise(
        say("course.joint", there=there, back=back, n=n),
        answer,
        {
            (there + back) / 2: say("course.slip.no_n"),
            (there + back) / n: say("course.slip.sums_to_two"),
            there / n: say("course.slip.one_way"),
        },
        say("course.joint.working", there=there, back=back, n=n, **_figures(answer=answer)),
        tolerance=0.001,
        hint=say("course.joint.hint"),
    )


def q(random: Generator) -> Exercise:
    b, c = random.integers(1, 16, (2, 2)) / 10 * [[1, 1], [-1, 1]]
    d2 = np.array([b @ b, c @ c, (b - c) @ (b - c)])
    w = 1 / (1 + d2)

    def share(weights: Floats) -> float:
        return float(weights[0] / (2 * weights.sum()))

    working = _figures(ab=w[0], ac=w[1], bc=w[2], total=2 * w.sum(), answer=share(w))
    return Exercise(
        say("course.q", bx=b[0], by=b[1], cx=c[0], cy=c[1]),
        share(w),
        {
            w[0]: say("course.slip.weight"),
            2 * share(w): say("course.slip.once"),
            w[0] / w[:2].sum(): say("course.slip.by_row"),
            share(np.exp(-d2)): say("course.slip.gaussian"),
            share(1 / (1 + np.sqrt(d2))): say("course.slip.unsquared"),
        },
        say("course.q.working", **working),
        tolerance=0.003,
        hint=say("course.q.hint"),
    )


def move(random: Generator) -> Exercise:
    """On a line, with A at 0."""
    y, rate = random.integers(5, 25, 2) / 10 * [1, -1], random.integers(2, 6)
    w = 1 / (1 + y**2)
    q = (w / (2 * (w.sum() + 1 / (1 + np.ptp(y) ** 2)))).round(2)
    p = np.array([max(random.integers(28, 40), round(100 * q[0]) + 4), random.integers(2, 8)]) / 100
    springs = 4 * (p - q) * w
    answer = rate * springs @ y
    working = _figures(wb=w[0], wc=w[1], b=springs[0] * y[0], c=springs[1] * y[1], answer=answer)
    return Exercise(
        say("course.move", b=y[0], c=y[1], pb=p[0], pc=p[1], qb=q[0], qc=q[1], rate=rate),
        answer,
        {
            -answer: say("course.slip.uphill"),
            answer / 4: say("course.slip.no_four"),
            rate * 4 * (p - q) @ y: say("course.slip.no_weight"),
            rate * springs @ abs(y): say("course.slip.direction"),
        },
        say("course.move.working", rate=rate, **working),
        tolerance=0.02,
        hint=say("course.move.hint"),
        halfway={answer / rate: say("course.slip.force", rate=rate)},
    )


def fuzzy_edge(random: Generator) -> Exercise:
    """UMAP's weight for one pair."""
    rho, extra = random.integers(5, 15, 2) / 10
    sigma, back = random.integers(6, 16) / 10, random.integers(2, 8) / 10
    there, d = np.exp(-extra / sigma), round(rho + extra, 1)

    def union(weight: float) -> float:
        return weight + back - weight * back

    return Exercise(
        say("course.fuzzy_edge", d=d, rho=rho, sigma=sigma, back=back),
        union(there),
        {
            union(np.exp(-d / sigma)): say("course.slip.no_rho"),
            (there + back) / 2: say("course.slip.averaged"),
            there + back: say("course.slip.counted_twice"),
            there * back: say("course.slip.both"),
        },
        say("course.fuzzy_edge.working", back=back, **_figures(there=there, answer=union(there))),
        tolerance=0.005,
        hint=say("course.fuzzy_edge.hint"),
        halfway={there: say("course.slip.one_end")},
    )
