"""A made-up table of each kind, its classes, and what its own field would map."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn import datasets as toys
from sklearn.preprocessing import normalize, scale

from tsnelab import datasets

ROWS = 300


class Kind(NamedTuple):
    table: pd.DataFrame
    classes: np.ndarray
    prepared: np.ndarray
    said: str


def clusters(width, gap=1.5):
    random = np.random.default_rng(width)
    classes = random.integers(4, size=ROWS)
    centres = gap * random.normal(size=(4, width))
    return centres[classes] + random.normal(size=(ROWS, width)), classes


def named(values, stem):
    return pd.DataFrame(values, columns=[f"{stem}{j}" for j in range(values.shape[1])])


def words(count):
    letters = np.random.default_rng(0).choice(list("abcdefghijklmnop"), (count, 7))
    return ["".join(row) for row in letters]


def raw_counts(cells=ROWS, genes=400):
    random = np.random.default_rng(0)
    classes = random.integers(4, size=cells)
    rates = random.lognormal(0, 1.2, genes) * random.lognormal(0, 0.35, (4, genes))
    return random.poisson(rates[classes] * random.lognormal(0, 0.7, (cells, 1))), classes


def logged(counts):
    totals = counts.sum(axis=1, keepdims=True)
    return np.log1p(counts / totals * np.median(totals))


def customers():
    values, classes = clusters(6)
    names = ["age", "visits", "rating", "tenure", "basket", "income"]
    table = pd.DataFrame(values * [5, 2, 0.3, 1, 9, 0] + 50, columns=names)
    table["income"] = np.random.default_rng(1).normal(5e4, 2e4, ROWS)
    prepared = scale(table)
    table.insert(0, "customer_id", np.random.default_rng(2).permutation(10**6)[:ROWS])
    table["joined"] = 20200101 + 10_000 * (np.arange(ROWS) % 5)
    table["cluster"] = np.arange(ROWS) % 7
    table[["UMAP_1", "UMAP_2"]] = np.random.default_rng(3).normal(size=(ROWS, 2))
    return Kind(table, classes, prepared, "is standardised")


def survey():
    values, classes = clusters(12)
    answers = np.array(["never", "sometimes", "often"])[np.digitize(values, [-0.7, 0.7])]
    table = named(answers, "q")
    return Kind(table, classes, pd.get_dummies(table).to_numpy(float), "one-hot")


def survey_with_age():
    table, classes, one_hot, _ = survey()
    table.insert(0, "age", np.random.default_rng(0).integers(18, 90, ROWS))
    return Kind(table, classes, np.c_[scale(table["age"].astype(float)), one_hot], "one-hot")


def counts():
    values, classes = raw_counts()
    return Kind(named(values, "g"), classes, logged(values), "look like counts")


def flow_cytometry():
    values, classes = clusters(6)
    markers = 150 * np.sinh(values + 2)
    table = pd.DataFrame(markers, columns=["CD3", "CD4", "CD8", "CD14", "CD19", "CD56"])
    table[["FSC-A", "SSC-A", "Time"]] = np.random.default_rng(0).uniform(0, 2e5, (ROWS, 3))
    return Kind(table, classes, np.arcsinh(markers / 150), "arcsinh(x / 150)")


def mass_cytometry():
    values, classes = clusters(6)
    markers = 5 * np.sinh(np.maximum(values + 2, 0))
    table = pd.DataFrame(markers, columns=[f"Nd14{j}Di" for j in range(6)])
    table["Event_length"] = np.random.default_rng(0).integers(10, 150, ROWS)
    return Kind(table, classes, np.arcsinh(markers / 5), "arcsinh(x / 5)")


def embeddings():
    values, classes = clusters(384, gap=0.25)
    values *= np.random.default_rng(0).lognormal(0, 0.6, (ROWS, 1))
    return Kind(named(values, "dim_"), classes, normalize(values), "length 1")


def wine():
    table, classes = toys.load_wine(return_X_y=True, as_frame=True)
    return Kind(table, classes.to_numpy(), scale(table), "is standardised")


def penguins():
    """The gallery's are standardised, so they are given their units back."""
    data = datasets.load("penguins")
    values = scale(data.features) * [5.5, 2, 14, 802] + [43.9, 17.2, 201, 4202]
    names = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    table = pd.DataFrame(values, columns=names)
    return Kind(table, np.array(data.annotations["species"]), scale(values), "is standardised")


def as_it_is(table, classes):
    return Kind(table, classes, table.to_numpy(float), "left as they are")


def digits():
    table, classes = toys.load_digits(return_X_y=True, as_frame=True)
    return as_it_is(table[:600], classes[:600].to_numpy())


def named_pixels():
    table, classes, *_ = digits()
    return as_it_is(table.set_axis(words(64), axis=1), classes)


def likert():
    values, classes = clusters(10)
    values[:, :3] = values[:, :3] / 8 + 1.5  # Nearly everyone gives these the same answer.
    answers = np.clip(np.round(values + 3), 1, 5).astype(int)
    return as_it_is(pd.DataFrame(answers, columns=words(10)), classes)


def spectra():
    heights, classes = clusters(5)
    waves = np.linspace(400, 900, 250)
    peaks = np.exp(-(((waves - np.linspace(500, 700, 5)[:, None]) / 15) ** 2))
    noise = np.random.default_rng(0).normal(0, 0.02, (ROWS, 250))
    names = [f"{wave:.1f} nm" for wave in waves]
    return as_it_is(pd.DataFrame((heights + 9) @ peaks + noise, columns=names), classes)


def spectra_in_whole_counts():
    table, classes, *_ = spectra()
    values = np.round(1000 * table.to_numpy() + 200)
    return as_it_is(pd.DataFrame(values, columns=[str(400 + 2 * j) for j in range(250)]), classes)


def logged_counts():
    values, classes = raw_counts()
    return as_it_is(pd.DataFrame(logged(values), columns=words(400)), classes)


def components():
    values, classes = clusters(30)
    centred = values - values.mean(axis=0)
    scores = centred @ np.linalg.svd(centred, full_matrices=False)[2].T
    return as_it_is(named(scores * np.geomspace(1, 0.05, 30), "PC_"), classes)


KINDS = [customers, survey, survey_with_age, counts, flow_cytometry, mass_cytometry, embeddings]
KINDS += [wine, penguins]
NEED_NOTHING = [digits, named_pixels, likert, spectra, spectra_in_whole_counts, logged_counts]
NEED_NOTHING += [components]
