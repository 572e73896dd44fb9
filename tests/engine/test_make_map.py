"""One road in: files, frames, the command, the notebook and the page's reader agree."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from cell_files import COUNTS, KINDS, annotated
from kinds_of_table import customers, survey_with_age
from tsnelab import InputError, make_map, show
from tsnelab.arrays import finish
from tsnelab.command.cli import main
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
