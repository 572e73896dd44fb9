"""Each exercise, answered from its question alone. tests/site runs these in Pyodide."""

import json
from math import dist, exp, log, log2
from pathlib import Path

import numpy as np
import pytest

from samples import distances
from tsnelab import TSNE, course

SEEDS = ["1", "2", "Ada", "李", "s-40127"]


def conditional(b, c, d, sigma):
    def share(height, extra=0):
        return height(b) / (height(b) + height(c) + height(d) + extra)

    def bell(x):
        return exp(-x * x / (2 * sigma**2))

    wrong = {"height": bell(b), "self": share(bell, 1)}
    return share(bell), wrong | {"no_two": share(lambda x: exp(-x * x / sigma**2))}


def perplexity(**chances):
    bits, nats = (-sum(p * f(p) for p in chances.values()) for f in (log2, log))
    return exp(nats), {"entropy": bits, "bases": 2**nats, "count": 4}


def joint(there, back, n):
    both = there + back
    return both / 2 / n, {"no_n": both / 2, "sums_to_two": both / n, "one_way": there / n}


def q(bx, by, cx, cy):
    a, b, c = (0, 0), (bx, by), (cx, cy)
    ab, ac, bc = (1 / (1 + dist(*pair) ** 2) for pair in ((a, b), (a, c), (b, c)))
    once = ab / (ab + ac + bc)
    return once / 2, {"weight": ab, "once": once, "by_row": ab / (ab + ac)}


def move(b, c, pb, pc, qb, qc, rate):
    right = rate * 4 * ((pb - qb) * b / (1 + b * b) + (pc - qc) * c / (1 + c * c))
    bare = rate * 4 * ((pb - qb) * b + (pc - qc) * c)
    return right, {"uphill": -right, "no_four": right / 4, "no_weight": bare}


def fuzzy_edge(d, rho, sigma, back):
    there = exp(-(d - rho) / sigma)
    wrong = {"averaged": (there + back) / 2, "counted_twice": there + back, "both": there * back}
    return 1 - (1 - there) * (1 - back), wrong


@pytest.mark.parametrize("solve", [conditional, perplexity, joint, q, move, fuzzy_edge])
def test_by_hand(solve):
    questions = set()
    for seed in [*SEEDS, *map(str, range(100, 140))]:
        made = course.exercise(solve.__name__, seed)
        right, wrong = solve(**made.question.values)
        assert made.judge(f"{right:.3f}")[0] is True
        for slip, value in wrong.items():
            is_right, hint = made.judge(f"{value:.3f}")
            assert (is_right, hint.code) == (False, f"course.slip.{slip}")
        assert made.judge("77")[1].code.endswith(".hint")
        questions.add(str(made.question))
    assert len(questions) > 30


def test_an_answer_that_stops_halfway_is_told_so():
    edge = course.exercise("fuzzy_edge", "Mina Park")
    # A gives B 0.2111, and the average with B's weight, a slip, is 0.2056.
    hints = [edge.judge(text)[1].code for text in ("0.21", "0.206")]
    assert hints == ["course.slip.one_end", "course.slip.averaged"]
    assert course.exercise("move", "Mina Park").judge("0.17")[1].code == "course.slip.force"


def assert_only(made, right):
    assert len(made.choices) >= 4
    assert {c: made.judge(c)[0] for c in made.choices} == {c: c == right for c in made.choices}


@pytest.mark.parametrize("seed", SEEDS)
def test_predictions(seed):
    sizes = course.exercise("sizes", seed)
    ratio = sizes.question.values["ratio"]
    tried = [1, ratio, ratio**0.5, 1 / ratio]
    assert [sizes.judge(str(value))[0] for value in tried] == [True, False, False, False]
    assert_only(course.exercise("gaps", seed), "alike")
    assert_only(course.exercise("outlier", seed), "beside")
    assert_only(course.exercise("loop", seed), "pca")


def islands(Y):
    linked, group = distances(Y) < 0.1 * distances(Y).max(), np.arange(len(Y))
    for _ in range(40):
        group = np.where(linked, group, len(Y)).min(axis=1)
    return sum(np.bincount(group) > 10)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mystery_is_solved_by_counting_its_maps_islands(seed):
    found = []
    for name in course.MYSTERIES:
        made = course.exercise(name, seed)
        found.append(islands(TSNE(perplexity=20, max_iter=750).fit_transform(made.rows)))
        assert_only(made, str(found[-1]))
    assert found.count(1) == 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["misreading", "supported"])
def test_a_misreading_is_what_the_map_suggests_and_the_data_denies(name, seed):
    made = course.exercise(name, seed)
    unsound = {"size", "gap", "axis"}
    [right] = [c for c in made.choices if (c in unsound) == (name == "misreading")]
    assert_only(made, right)
    big, near, far = ("ABC".index(made.working.values[k]) for k in ("big", "near", "far"))
    drawn, data = (
        [pane.points[np.equal(pane.groups, k)] for k in (big, near, far)]
        for pane in (*made.panes, *made.revealed)
    )
    assert np.argmax([g.var(axis=0).sum() for g in drawn]) == 0
    assert np.argmin([g.var(axis=0).sum() for g in data]) == 0
    for groups, ratio in ((drawn, 1), (data, 5)):
        gaps = distances(np.array([g.mean(axis=0) for g in groups]))[0]
        assert gaps[2] / gaps[1] == pytest.approx(ratio, rel=0.25)


def test_numbers_are_read_as_people_write_them():
    made = course.exercise("sizes", "1")
    assert {made.judge(text)[0] for text in ("1,0", " 1 ", "2/2", "100%", "1×")} == {True}
    assert {made.judge(text)[0] for text in ("", "one", "nan", "1/0")} == {None}


def test_a_seed_keeps_its_key_however_it_is_typed():
    kept = json.loads(Path("tests/fixtures/v2/course-key.json").read_text("utf-8"))
    assert course.key("  ADA   lovelace").items() >= kept["Ada Lovelace"].items()
