"""The page's commands: read, choose and take."""

import io
import json

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from tsnelab import InputError
from tsnelab.arrays import finish
from tsnelab.session.importer import Importer
from tsnelab.session.session import Session
from tsnelab.session.table_store import TableStore

TEXT = "id;kind;mass;size\n1;x;1000,5;1\n2;y;3000;NA\n3;x;8000;2\n"


def file(content, name="table.csv"):
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "content": memoryview(content)}


@pytest.fixture
def importer():
    importer = Importer()
    finish(importer.read([file(TEXT)], {}))
    return importer


def test_the_preview_is_plain_values():
    preview = json.loads(json.dumps(finish(Importer().read([file(TEXT)], {}))))
    for column in preview["columns"]:
        column["why"] = column["why"] and column["why"]["text"]
    assert preview.pop("columns")[::3] == [
        {"name": "id", "role": "label", "canBeFeature": True, "why": "ids", "missing": 0}
        | {"sample": ["1", "2", "3"], "canColor": True},
        {"name": "size", "role": "feature", "canBeFeature": True, "why": None, "missing": 1}
        | {"sample": ["1", "NA", "2"], "canColor": True},
    ]
    assert preview == {
        "name": "table.csv",
        "rows": 3,
        "header": True,
        "delimiter": ";",
        "decimal": ",",
        "distances": False,
        "square": True,
        "features": 2,
        "missing": {"cells": 1, "rows": 1},
        "transposed": False,
        "sheets": [],
        "obeys": ["header", "delimiter", "decimal", "lines", "encoding"],
        "maps": [],
        "positions": "",
        "lines": False,
        "prose": [],
        "text": "",
        "color": "",
        "doubts": [],
        "preparation": [],
        "notes": [
            {
                "code": "table.set_aside",
                "values": {
                    "why": {"code": "why.ids", "values": {}, "text": "ids"},
                    "names": '"id"',
                },
                "text": 'Not a feature (ids): "id".',
            }
        ],
    }


def test_missing_values_must_be_dropped_or_filled(importer):
    with pytest.raises(InputError, match=r"1 value is missing in 1 row.*Drop.*fill"):
        finish(importer.take("keep"))
    assert finish(importer.take("fill"))["points"] == 3
    taken = finish(importer.take("drop"))
    assert taken["features"].tolist() == [1000.5, 1, 8000, 2]
    assert taken["columns"][1] == {"name": "kind", "values": ["x", "x"], "isPublic": True}


def test_roles_change_the_preview_and_the_result(importer):
    preview = finish(importer.choose({"id": "feature", "kind": "ignored", "size": "label"}, []))
    assert (preview["missing"], preview["notes"]) == ({"cells": 0, "rows": 0}, [])
    taken = finish(importer.take("keep"))
    assert taken["features"].tolist() == [1, 1000.5, 2, 3000, 3, 8000]
    assert taken["columns"] == [{"name": "size", "values": ["1", "NA", "2"], "isPublic": False}]


def test_failed_and_cancelled_calls_change_nothing(importer):
    with pytest.raises(InputError, match="A role is feature, label or ignored"):
        finish(importer.choose({"size": "other"}, []))
    with pytest.raises(InputError, match="is empty"):
        finish(importer.read([file("")], {}))
    next(importer.read([file("1,2\n3,4\n", "other.csv")], {}))
    taken = finish(importer.take("fill"))
    assert (taken["name"], len(taken["features"])) == ("table.csv", 6)


def test_a_typo_shows_in_the_preview():
    preview = finish(Importer().read([file("a,b\n1.5,2\n2.5,3..1\n3.5,4\n")], {}))
    assert [column["role"] for column in preview["columns"]] == ["feature", "ignored"]
    assert 'Line 3, column "b" has "3..1"' in preview["notes"][0]["text"]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("as_npy", [False, True])
def test_a_pair_in_either_order(step, as_npy):
    stream = io.BytesIO()
    (np.save if as_npy else np.savetxt)(stream, np.array([[0.5, 1], [2, 3], [4, 7]]))
    importer = Importer()
    finish(importer.read([file(stream.getvalue(), "a"), file("7\n7\n8\n", "b")][::step], {}))
    taken = finish(importer.take("keep"))
    assert (taken["name"], taken["features"].tolist()) == ("a", [0.5, 1, 2, 3, 4, 7])
    assert taken["columns"] == [{"name": "label", "values": ["7", "7", "8"], "isPublic": False}]


def test_a_long_table_is_read_in_many_slices():
    progress = list(Importer().read([file("0.5,1.5,2.5,x\n" * 20_000)], {}))
    assert len(progress) >= 20
    assert all(stage and 0 <= share <= 1 for stage, share in progress)


def test_the_last_table_read_waits_in_python_for_one_session():
    tables = TableStore()
    reading, mapping = Session(tables=tables), Session(tables=tables)
    finish(reading.importer.read([file(TEXT)], {}))
    old, new = (finish(reading.importer.take("fill")) for _ in range(2))
    assert [mapping.load_stored(taken["id"]) for taken in (old, new, new)] == [False, True, False]
    assert mapping.maps._data.features.ravel().tolist() == new["features"].tolist()


def sketch_of(values, **options):
    np.save(content := io.BytesIO(), values)
    importer = Importer()
    finish(importer.read([file(content.getvalue(), "table.npy")], options))
    return finish(importer.sketch()).reshape(-1, 2)


def test_a_sketch_is_the_pca_of_the_complete_rows_as_they_are_prepared():
    random = np.random.default_rng(0)
    values = random.normal(size=(300, 2)) @ random.normal(size=(2, 6)) + random.random((300, 6))
    values *= 10.0 ** np.arange(6)
    values[7, 3] = np.nan
    expected = PCA(2).fit_transform(scale(np.delete(values, 7, axis=0)))
    found = sketch_of(values, prepare="standardize")
    assert abs(np.corrcoef(found.T, expected.T).diagonal(2)).min() > 0.999


def test_a_sketch_is_of_a_sample_and_a_distance_matrix_has_none():
    points = np.random.default_rng(0).normal(size=(5000, 3))
    assert len(sketch_of(points)) == 3000
    assert len(sketch_of(cdist(points[:60], points[:60]))) == 0
