import numpy as np
import pytest
from scipy.spatial.distance import squareform
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence

from solutions import RIGHT
from tsnelab import messages
from tsnelab.course import given, student
from tsnelab.course.parts import PARTS

MISTAKES = [
    ("affinities", "np.fill_diagonal(bell, 0)", "pass", "slip.self"),
    ("affinities", "sigma[:, None]", "sigma", "slip.sigma_by_column"),
    ("affinities", ", keepdims=True", "", "slip.row_sums"),
    ("affinities", "(2 * sigma[:, None] ** 2)", "2 * sigma[:, None] ** 2", "slip.brackets"),
    ("affinities", "(2 * sigma", "(sigma", "slip.no_two"),
    ("affinities", "-d2", "-d2**2", "slip.squared_twice"),
    ("affinities", "-d2", "d2", "slip.growing"),
    ("affinities", "(2 * len(X))", "2", "slip.no_n"),
    ("affinities", "(2 * len(X))", "len(X)", "slip.sums_to_two"),
    ("affinities", "(p + p.T) / (2 * len(X))", "p", "slip.unjoined"),
    ("affinities", "p.T) /", "p.T) * 3 /", "code.differs"),
    ("affinities", "    return", "    X *= 2\n    return", "code.changed"),
    ("similarities", "np.fill_diagonal(w, 0)", "pass", "slip.self"),
    ("similarities", "w.sum()", "w.sum(axis=1, keepdims=True)", "slip.by_row"),
    ("similarities", "w / w.sum()", "w", "slip.weight"),
    ("similarities", "1 / (1 + squared", "np.exp(-squared", "slip.gaussian"),
    ("similarities", "w / w.sum()", "w / w.sum(), w", "code.shape"),
    ("similarities", "w / w.sum()", "w, w.sum()", "code.no_array"),
    ("similarities", "w.sum()", "w", "code.not_finite"),
    ("similarities", "def similarities", "def q", "code.no_function"),
    ("gradient", "P - Q", "Q - P", "slip.gradient_sign"),
    ("gradient", "4 * ", "", "slip.no_four"),
    ("gradient", " / (1 + squared_distances(Y))", "", "slip.no_weight"),
    ("gradient", "/ (1 + squared_distances(Y))", "* Q", "slip.q_for_weight"),
    ("gradient", "return s", "s", "code.nothing"),
    ("update", "- rate", "+ rate", "slip.uphill"),
    ("update", "momentum * velocity", "0", "slip.no_momentum"),
    ("update", "Y + new,", "Y + velocity,", "slip.old_velocity"),
    ("update", "new, new", "new, velocity", "slip.stale"),
    ("update", "new, new", "new", "code.pair"),
    ("update", "return", "raise SystemExit #", "code.error"),
]


@pytest.mark.parametrize("part", PARTS)
def test_right_code_passes_and_the_starter_does_not(part):
    assert student.check(part, RIGHT) is None
    assert student.check(part, RIGHT | {part: PARTS[part].starter})
    assert {f"course.slip.{slip}" for slip in PARTS[part].slips} <= messages.ENGLISH.keys()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("part", "old", "new", "hint"), MISTAKES)
def test_a_mistake_gets_the_hint_that_fits_it(part, old, new, hint):
    assert (
        student.check(part, RIGHT | {part: RIGHT[part].replace(old, new)}).code == f"course.{hint}"
    )


@pytest.mark.parametrize("result", ["Y", "1 - np.eye(len(Y))"])
def test_a_hint_counts_the_points_that_the_code_was_given(result, capsys):
    code = f"def similarities(Y):\n    print(len(Y))\n    return {result}"
    hint = student.check("similarities", {"similarities": code})
    assert f" {capsys.readouterr().out.strip()} points" in str(hint)


def test_an_error_names_the_students_own_line():
    broken = RIGHT | {"similarities": RIGHT["similarities"].replace("w, 0)", "w 0)")}
    assert str(student.check("similarities", broken)).startswith("Line 3 of similarities: Syntax")
    assert "get that right first" in str(student.check("gradient", broken))


def test_code_that_passes_agrees_with_scikit_learn():
    random, own = np.random.default_rng(1), student.define(RIGHT)
    X, Y = random.normal(size=(40, 5)), random.normal(size=(40, 2))
    P = _joint_probabilities(given.squared_distances(X), 10, 0)
    np.testing.assert_allclose(own["affinities"](X, 10), squareform(P), atol=1e-6)
    slope = _kl_divergence(Y.ravel(), P, 1, 40, 2)[1]
    np.testing.assert_allclose(own["gradient"](squareform(P), Y).ravel(), slope, atol=1e-9)
