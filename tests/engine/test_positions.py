"""A map made elsewhere keeps its positions, and is judged as scikit-learn would judge it."""

import numpy as np
import pandas as pd
import pytest
import scanpy
from scipy.spatial.distance import pdist, squareform
from scipy.stats import spearmanr
from sklearn.manifold import trustworthiness
from sklearn.neighbors import NearestNeighbors

from tsnelab import InputError, make_map, read_table, show
from tsnelab.session.session import Session


@pytest.fixture(scope="module")
def cells():
    return scanpy.datasets.pbmc68k_reduced()


@pytest.fixture
def frame():
    values = np.random.default_rng(0).normal(size=(60, 6))
    return pd.DataFrame(values, columns=["UMAP_1", "a", "b", "c", "d", "UMAP_2"])


def ask(session, op, **arguments):
    reply = session.handle(op, arguments)
    while "progress" in reply:
        reply = session.handle("resume", {})
    return reply["result"]


def nearest(points):
    return NearestNeighbors(n_neighbors=10).fit(points).kneighbors(return_distance=False)


def test_a_real_umap_keeps_its_positions_and_gets_scikit_learns_scores(cells, tmp_path):
    umap, data = cells.obsm["X_umap"], cells.obsm["X_pca"].astype(float)
    made = make_map(cells, positions="X_umap", sheet="obsm/X_pca", prepare="none")
    assert np.array_equal(made.positions, umap)
    kept = [len({*a} & {*b}) / 10 for a, b in zip(nearest(data), nearest(umap), strict=True)]
    assert made.scores()["local"] == pytest.approx(np.mean(kept), abs=1e-3)
    assert made.scores()["global"] == pytest.approx(spearmanr(pdist(data), pdist(umap))[0], 1e-4)
    made.save(tmp_path / "cells.tsne")  # It has no early steps to be refused for.


def test_the_page_judges_it_and_runs_another_map_beside_it_without_moving_it(cells, tmp_path):
    cells.write_h5ad(tmp_path / "cells.h5ad")
    session = Session()
    files = [{"name": "cells.h5ad", "content": (tmp_path / "cells.h5ad").read_bytes()}]
    assert ask(session, "read", files=files, options={"sheet": "obsm/X_pca"})["maps"] == ["X_umap"]
    ask(session, "choose", roles={}, labels=[], positions="X_umap")
    ask(session, "load_stored", id=ask(session, "take")["id"])
    plans = [{"algorithm": name, "settings": {}} for name in ("tsne", "imported")]
    recipe = {"maps": plans, "edits": {}, "align": True}
    ours, given = ask(session, "start", recipe=recipe, step=3)["frame"]["maps"]
    assert np.array_equal(given["positions"], cells.obsm["X_umap"].astype(np.float32).ravel())
    assert given["loss"] is None
    assert ours["loss"] > 0
    about = {"recipe": recipe, "map": 1, "positions": given["positions"], "step": 0, "asked": {}}
    quality = ask(session, "view", name="quality", **about)
    expected = trustworthiness(cells.obsm["X_pca"], cells.obsm["X_umap"], n_neighbors=10)
    assert quality["trustworthiness"] == pytest.approx(expected, abs=2e-3)


def test_rows_that_are_dropped_or_have_no_place_stay_matched(frame):
    frame.loc[3, "UMAP_2"] = frame.loc[7, "a"] = np.nan
    frame["name"] = [f"row {row}" for row in range(60)]
    axes, rows = ["UMAP_1", "UMAP_2"], np.delete(np.arange(60), [3, 7])
    for positions in (axes, "UMAP_1,UMAP_2", frame[axes].to_numpy()):
        made = make_map(frame, positions=positions, missing="drop")
        assert np.array_equal(made.source_rows, rows)
        assert np.array_equal(made.positions, frame[axes].to_numpy()[rows])
        assert made.labels["name"] == list(frame["name"][rows])
        assert "no place on the map: 1 row" in made.preparation[-1]


def test_positions_with_an_index_are_matched_by_it(frame):
    frame.index = [f"cell-{row}" for row in range(60)]
    axes = frame[["UMAP_1", "UMAP_2"]]
    assert np.array_equal(make_map(frame, positions=axes[::-1]).positions, axes)


def test_a_distance_matrix_loses_the_column_of_a_row_with_no_place(frame):
    positions = frame[["a", "b"]].to_numpy(copy=True)
    distances = squareform(pdist(positions))
    positions[5] = np.nan
    assert make_map(distances, positions=positions).scores()["local"] == 1


def test_a_map_is_never_judged_by_its_own_columns_in_silence(frame, tmp_path):
    frame.to_csv(tmp_path / "table.csv", index=False)
    assert read_table(tmp_path / "table.csv", positions=("a", "b")).feature_names == ["c", "d"]
    with pytest.warns(UserWarning, match="no data to judge it against"):
        make_map(frame[["UMAP_1", "UMAP_2"]], positions=("UMAP_1", "UMAP_2"))


def test_a_notebook_is_given_the_map_with_its_three_axes(frame):
    given = show(frame, positions=["a", "b", "c"]).describe()
    assert np.allclose(given["table"]["positions"].reshape(-1, 3), frame[["a", "b", "c"]])
    assert given["settings"] == {"dims": 3, "algorithm": "imported"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"positions": "X_umap"}, """The data's maps are "UMAP_1,UMAP_2\""""),
        ({"positions": np.zeros((59, 2))}, r"must have 60 rows.*\(59, 2\)"),
        ({"positions": np.zeros((60, 2))}, "points must differ"),
        ({"positions": object()}, "must be an array of numbers"),
        ({"positions": ("a", "b"), "perplexity": 5}, "perplexity doesn't apply"),
        ({"positions": ("a", "b"), "algorithm": "umap"}, "algorithm doesn't apply"),
        ({"algorithm": "imported"}, "no map made elsewhere"),
    ],
)
def test_bad_positions_name_their_cause(frame, arguments, message):
    with pytest.raises(InputError, match=message):
        make_map(frame, **arguments)
