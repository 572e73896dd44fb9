"""The calls into the C: whatever they are given, they compute or raise, and never crash."""

import ctypes
import re
from dataclasses import replace

import numpy as np
import pytest

from samples import clusters, prepared
from sitebuild.kernels import SOURCES
from tsnelab.forces import attraction, barnes_hut, exact
from tsnelab.forces.similarity import Similarity
from tsnelab.methods import spectral
from tsnelab.methods.umap import epoch
from tsnelab.native import approximate, choose_backend, library
from tsnelab.native.kernels import KERNELS
from tsnelab.native.signatures import SIGNATURES, Array
from tsnelab.neighbors.exact import return_ranks, searcher

N = 50
X = clusters(N)[0]
Y = X[:, :2].copy()
W = Similarity()

NUMBERS = {"int": ctypes.c_int, "double": ctypes.c_double, "size_t": ctypes.c_size_t}
DTYPES = {
    np.float64: "double",
    np.float32: "float f4 Block",
    np.int32: "int FourPairs Pair Interaction Visit Shortlist",
    np.int16: "short",
    np.uint8: "char DualTree",
    np.uint64: "Key",
}
"""The C types that an array of each dtype may hold."""


def as_declared_in_c(parameter):
    kind = parameter.removeprefix("const ").split()[0]
    if "*" not in parameter:
        return NUMBERS[kind]
    [dtype] = [dtype for dtype, kinds in DTYPES.items() if kind in kinds.split()]
    return np.dtype(dtype).name, not parameter.startswith("const ")


def test_the_signatures_are_those_of_the_c():
    text = "".join(file.read_text() for file in SOURCES.glob("*.c"))
    in_c = {
        name: [as_declared_in_c(one.strip()) for one in parameters.split(",") if one != "void"]
        for name, parameters in re.findall(r"EXPORT double (\w+)\(([^)]*)\)", text)
    }
    assert in_c == {
        name: [(one.dtype.name, one.is_written) if isinstance(one, Array) else one for one in types]
        for name, types in SIGNATURES.items()
    }


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def calibrate(d2, p=None, rows=2, entropy=1.0):
    p = np.empty((2, 5)) if p is None else p
    library.call("calibrate", d2, rows, 5, entropy, 20.0, p, np.empty(2))
    return p


D2 = np.arange(10.0).reshape(2, 5)


def test_numpy_scalars_and_read_only_inputs_give_the_same_result():
    given = calibrate(read_only(D2), rows=np.int64(2), entropy=np.float32(1))
    np.testing.assert_array_equal(given, calibrate(D2))
    np.testing.assert_array_equal(calibrate(D2, entropy=1), calibrate(D2))


@pytest.mark.parametrize(
    "wrong",
    [
        {"d2": D2.astype(np.float32)},
        {"d2": D2.astype(">f8")},
        {"d2": np.asfortranarray(D2)},
        {"d2": read_only(np.zeros((2, 10)))[:, ::2]},
        {"d2": D2.tolist()},
        {"d2": np.float64(1)},
        {"d2": None},
        {"d2": 0},
        {"p": read_only(D2)},
        {"rows": 2.5},
        {"entropy": D2},
    ],
)
def test_an_argument_of_the_wrong_type_is_refused(wrong):
    with pytest.raises(ctypes.ArgumentError):
        calibrate(**{"d2": D2} | wrong)


def leap(run):
    return run.method.leap(run.state, 2)


def runs():
    """Between them they call every function that takes a scratch block."""
    many = clusters(4001)[0]
    yield lambda: prepared(X, steps=1, method="barnes_hut")
    yield lambda: prepared(X, steps=1, method="barnes_hut", dims=3)
    yield lambda: leap(prepared(X, method="barnes_hut", warm_up=0))
    yield lambda: prepared(X, steps=1, algorithm="umap")
    yield lambda: prepared(X, method="barnes_hut").method.place(Y, X + 1)
    yield lambda: approximate.repulsion(choose_backend(threads=2), many[:, :2], 0.5)


@pytest.mark.parametrize(
    "name", [name for name in SIGNATURES if f"{name}_scratch_size" in SIGNATURES]
)
def test_a_scratch_block_that_is_one_byte_short_is_refused(name, monkeypatch):
    needed = library.scratch_size
    monkeypatch.setattr(library, "scratch_size", lambda of, *n: needed(of, *n) - (of == name))
    with pytest.raises(ValueError, match=f"block of {name} is too small"):
        [run() for run in runs()]


def test_arrays_that_do_not_belong_together_are_refused():
    pairs = prepared(X).method.pairs
    umap = prepared(X, algorithm="umap").method
    astray = replace(pairs, j=pairs.j + 1, packed={})
    fast = choose_backend().approximate
    for kernel, *arguments in [
        (KERNELS[attraction.attraction], Y[:-1], pairs, W),
        (KERNELS[attraction.attraction], Y, astray, W),
        (KERNELS[exact.repulsion], Y[:, :1], W),
        (KERNELS[barnes_hut.repulsion], X[:, :4], W, 0.5),
        (KERNELS[barnes_hut.repulsion], Y[:0], W, 0.5),
        (KERNELS[spectral.spread], pairs, Y[:-1]),
        (KERNELS[epoch.epoch], Y[:-1], umap.edges, umap.rules, 0, 0, 1),
        (KERNELS[epoch.cross_entropy], Y[:-1], umap.edges.measured(N), umap.rules),
        (KERNELS[return_ranks], np.array([[1], [2]])),
        (KERNELS[searcher](X, False), X, N + 1),
        (fast.attraction, Y[:-1], pairs, W),
        (fast.attraction, Y, replace(pairs, order=np.zeros(N, int), packed={}), W),
        (fast.update, Y, Y, Y[:-1], Y, 1, 0.5),
    ]:
        with pytest.raises(ValueError, match="A native kernel needs"):
            kernel(*arguments)


def test_a_map_in_single_precision_gives_the_forces_of_its_values():
    y = Y.astype(np.float32)
    pairs = prepared(X).method.pairs
    for kernel, *arguments in [
        (KERNELS[attraction.attraction], pairs, W),
        (KERNELS[barnes_hut.repulsion], W, 0.5),
        (choose_backend().approximate.attraction, pairs, W),
    ]:
        expected = kernel(y.astype(float), *arguments)[0]
        np.testing.assert_array_equal(kernel(y, *arguments)[0], expected)


def test_an_edited_gradient_of_another_shape_is_broadcast_as_numpy_would():
    update = choose_backend().approximate.update
    rest = np.zeros_like(Y), np.ones_like(Y), 1, 0.5
    np.testing.assert_array_equal(update(Y, Y[:, :1], *rest), update(Y, Y[:, [0, 0]], *rest))
    with pytest.raises(ValueError, match="broadcast"):
        update(Y, Y[:-1], *rest)
