"""One road in: files, frames, the command, the notebook and the page's reader agree."""

import gzip
import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sklearn.neighbors import NearestNeighbors, kneighbors_graph

from cell_files import COUNTS, KINDS, annotated
from harness import ROOT
from kinds_of_table import customers, survey_with_age
from tsnelab import InputError, limits, make_map, show
from tsnelab.arrays import finish
from tsnelab.columns import as_columns
from tsnelab.command.cli import main
from tsnelab.mapping.palette import class_colors, region_colors
from tsnelab.mapping.picture import as_colors
from tsnelab.session.importer import Importer


@pytest.fixture(params=[customers, survey_with_age])
def frame(request):
    table, classes, *_ = request.param()
    table = table.assign(target=classes, is_new=classes % 2 == 0)[:120]
    table.iloc[3, 1] = None
    return table


def test_every_way_in_gives_the_same_map(frame, tmp_path):
    frame.to_csv(tmp_path / "a.csv", index=False)
    frame.to_parquet(tmp_path / "a.parquet")
    made = make_map(frame, steps=60)
    assert "target" in made.labels
    for name in ("a.csv", "a.parquet"):
        assert np.array_equal(make_map(tmp_path / name, steps=60).positions, made.positions)

    main(["map", str(tmp_path / "a.csv"), "-o", str(tmp_path / "out.csv"), "-s", "steps=60"])
    written = pd.read_csv(tmp_path / "out.csv")
    assert np.array_equal(written[["x", "y"]].astype("f4"), made.positions)
    assert written["row"].tolist() == (made.source_rows + 1).tolist()

    importer = Importer()
    file = {"name": "a.csv", "content": (tmp_path / "a.csv").read_bytes()}
    finish(importer.read([file], {"prepare": "auto"}))
    assert np.array_equal(
        finish(importer.take())["features"], show(frame).describe()["table"]["features"]
    )


def test_markers_are_in_the_files_own_units():
    table = customers().table
    rich = (table["income"] > 7e4).to_numpy()
    [first, *_] = make_map(table, steps=1).markers(rich)
    assert (first.name, first.effect > 1) == ("income", True)
    assert first.mean == pytest.approx(table["income"][rich].mean())
    assert first.other_mean == pytest.approx(table["income"][~rich].mean())


def test_counts_in_memory_are_prepared_as_their_files_are():
    sparse = scipy.sparse.csr_matrix(COUNTS)
    maps = [make_map(data, steps=30) for data in (sparse, annotated(sparse), annotated(COUNTS))]
    assert all(np.array_equal(other.positions, maps[0].positions) for other in maps)
    assert maps[1].labels["cell_type"] == KINDS


def test_labels_are_given_or_named_and_follow_the_rows_that_are_kept():
    counts = COUNTS.copy()
    counts[5] = 0
    made = make_map(counts, labels=KINDS, prepare="counts", steps=1)
    assert made.source_rows.tolist() == [row for row in range(60) if row != 5]
    assert made.labels == {"label": KINDS[:5] + KINDS[6:]}
    assert next(iter(make_map(customers().table, labels="income", steps=1).labels)) == "income"


def test_a_notebooks_rows_are_those_of_its_data():
    counts = COUNTS.copy()
    counts[0] = 0
    lab = show(counts, prepare="counts")
    lab.select([0, 1, 4])
    assert lab.describe()["selection"].tolist() == [0, 3]


def test_a_saved_label_is_never_a_formula(tmp_path):
    make_map(COUNTS, {"x": ["=1+1", "-2.5", "é"] * 20}, steps=1).save(tmp_path / "a.csv")
    written = pd.read_csv(tmp_path / "a.csv")
    assert list(written) == ["map_x", "y", "x", "row"]
    assert written["x"][:3].tolist() == ["'=1+1", "-2.5", "é"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"prepare": "log"}, "prepare must be one of"),
        ({"perplexty": 5}, "no parameter 'perplexty'"),
        ({"labels": [1, 2]}, "has 2 values, and the data has 60 rows"),
        ({"labels": "kind"}, "no column"),
        ({"text": "kind"}, "no column"),
        ({"color": "nope"}, "no label or feature 'nope'"),
        ({"compare": "seed:1,2"}, "compare is a setting of the page"),
        ({"src": "a.csv"}, "no parameter 'src'"),
        ({"layer": 9}, "layer is 9, and the data has only one"),
        ({"n_neighbors": 9}, "not a setting of algorithm=tsne"),
        ({"model": "english"}, "model is for texts"),
        ({"metadata": "a.csv"}, "pass labels"),
        ({"reading": '{"heder": true}'}, "reading is a JSON object"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        make_map(COUNTS, **arguments)


def test_the_command_checks_its_output_before_it_works(tmp_path):
    path = tmp_path / "a.csv"
    np.savetxt(path, COUNTS)
    for output, message in [(path, "one of the inputs"), (tmp_path / "a.doc", "must end in")]:
        with pytest.raises(SystemExit, match=message):
            main(["map", str(path), "-o", str(output)])
    with pytest.raises(SystemExit, match="not a setting"):
        main(["map", str(path), "-o", str(tmp_path / "b.csv"), "-s", "data=iris"])


def test_an_input_is_never_written_over_and_a_failure_leaves_the_old_file(tmp_path, monkeypatch):
    np.savetxt(tmp_path / "in.csv", COUNTS)
    made = make_map(tmp_path / "in.csv", steps=1)
    with pytest.raises(InputError, match="one of the inputs"):
        made.save(tmp_path / "in.csv")
    (tmp_path / "out.csv").write_text("earlier")

    def fill_the_disk(path, content):
        path.write_text("cut")
        raise OSError("No space left")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        made.save(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]


def test_control_characters_break_no_file(tmp_path):
    made = make_map(COUNTS, {"kind": ["a\r=1+1", "b\x07"] * 30}, steps=1)
    made.save(tmp_path / "a.csv")
    assert pd.read_csv(tmp_path / "a.csv")["kind"][:2].tolist() == ["a\r=1+1", "b\x07"]
    made.save(tmp_path / "a.svg", title="\x00")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    with pytest.raises(InputError, match=r"title doesn't apply to a file that ends in \.csv"):
        made.save(tmp_path / "a.csv", title="A map")


def published(made, path, **options):
    made.save(path, **options)
    header = json.loads(gzip.decompress(path.read_bytes()).partition(b"\n")[0])
    return [column["name"] for column in header["result"]["tables"][0]["columns"]]


def test_a_file_for_readers_gives_no_feature_away_unasked(tmp_path):
    table, path = customers().table[:80], tmp_path / "a.tsne"
    with pytest.raises(InputError, match="so near its start"):
        make_map(table, steps=1).save(path)
    with pytest.warns(UserWarning, match="income.*prepare='standardize'"):
        unprepared = make_map(table, prepare="none", steps=100)
    assert len(unprepared.doubts) == 1
    with pytest.raises(InputError, match="could work out 'income'"):
        unprepared.save(path)
    assert published(unprepared, path, columns=["income"]) == ["income"]
    assert published(make_map(table, steps=100, color="age"), path) == ["age"]


@pytest.mark.parametrize("most", [100, 50])
def test_a_files_lists_of_like_items_are_the_numbers_of_the_nearest_rows(
    tmp_path, monkeypatch, most
):
    X, path = np.random.default_rng(0).normal(size=(80, 6)), tmp_path / "a.tsne"
    made = make_map(X, prepare="none", metric="manhattan", steps=100)
    monkeypatch.setattr(limits, "PAGE_POINTS", most)
    made.save(path)
    header = json.loads(gzip.decompress(path.read_bytes()).partition(b"\n")[0])
    search = NearestNeighbors(metric="manhattan").fit(X[limits.page_sample(80)])
    assert header["alike"] == search.kneighbors(n_neighbors=5)[1].ravel().tolist()
    assert header["result"]["tables"][0]["features"] == []


def test_only_a_column_of_web_addresses_is_a_link_and_it_is_not_public():
    pages = [f"https://example.org/{k}" if k % 2 else "" for k in range(4)] + ["HTTP://a.org"]
    others = {"script": ["javascript:go()"] * 5, "note": ["see http://a.org"] * 5, "no": [""] * 5}
    link, *rest = as_columns({"page": pages, **others}, "")
    assert (link["isLink"], link["isPublic"]) == (True, False)
    assert not any("isLink" in column for column in rest)


@pytest.mark.parametrize(("count", "dims"), [(4, 2), (9, 3), (14, 2)])
def test_a_figure_has_the_pages_colours_of_regions(count, dims):
    random, of = np.random.default_rng(count), np.arange(200) % count
    y = 4 * random.normal(size=(count, dims))[of] + random.normal(size=(200, dims))
    script = f"""
      import {{ colorColumn }} from "./static/plot/palette.js";
      import {{ regionColorOrder }} from "./static/plot/region-colors.js";
      const colorOrder = regionColorOrder({y.ravel().tolist()}, {of.tolist()}, {count});
      const classes = {{ names: colorOrder.map(String), colorOrder }};
      console.log(JSON.stringify(colorColumn({{}}, classes, false, false).colors));
    """
    command = ["node", "--input-type=module", "--eval", script]
    colors = json.loads(subprocess.check_output(command, cwd=ROOT))
    in_figure = np.round(255 * region_colors(y, of))
    assert in_figure.tolist() == [list(bytes.fromhex(color[1:])) for color in colors]


def test_a_figure_has_the_pages_classes_in_the_pages_colours():
    cells = ["", "b", "B", "a10", "a9", "Äb", "ac", "10", "2", "c d", "c-d", "ca", *"uvwxyz"]
    script = f"""
      import {{ toClasses }} from "./static/model/labels.js";
      import {{ colorColumn }} from "./static/plot/palette.js";
      const classes = toClasses({{ values: {json.dumps(cells)} }});
      console.log(JSON.stringify([classes.names, colorColumn({{}}, classes, false, false).colors]));
    """
    command = ["node", "--input-type=module", "--eval", script]
    names, colors = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert as_colors(cells).names == names
    in_figure = np.round(255 * class_colors(names))
    assert in_figure.tolist() == [list(bytes.fromhex(color[1:])) for color in colors]


def test_scores_are_those_of_scikit_learn_and_scipy():
    X = np.random.default_rng(0).normal(size=(150, 6))
    made = make_map(X, prepare="none", steps=100)
    both = X, made.positions
    true, drawn = (kneighbors_graph(points, 10).toarray() for points in both)
    expected = {
        "local": (true * drawn).sum() / true.sum(),
        "global": spearmanr(*map(pdist, both))[0],
    }
    assert made.scores() == pytest.approx(expected, abs=1e-4)


def test_a_frame_joins_back_onto_the_data_by_its_index():
    table = customers().table[:80].assign(region=["north", "south"] * 40)
    table.index = [f"c{79 - row}" for row in range(80)]
    table.loc["c70", "income"] = None
    made = make_map(table, labels="region", missing="drop", steps=100)
    frame = made.to_frame()
    assert frame.index.tolist() == table.index.drop("c70").tolist()
    assert np.array_equal(frame[["x", "y"]], made.positions)
    assert frame["region"].equals(table["region"].drop("c70"))
    for region in made.regions():
        assert np.flatnonzero(frame["map_region"] == region.name).tolist() == region.rows.tolist()
    cells = annotated(COUNTS)
    assert make_map(cells, steps=1).to_frame().index.equals(cells.obs_names)
