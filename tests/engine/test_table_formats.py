"""Formats other than a plain table of text, and those that are refused."""

import bz2
import gzip
import json
import pickle
import sys
import zipfile

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from PIL import Image
from sklearn.manifold import trustworthiness
from sklearn.neighbors import kneighbors_graph

from samples import clusters
from table_files import CASES, DISTANCES, FRAME, NAMES, TRUTH, written
from tsnelab import TSNE, InputError, read_table
from tsnelab.tables import files, formats
from tsnelab.tables.raw_table import from_array


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", CASES)
def test_each_format_gives_the_table(save, name):
    content, features, labels, transpose = CASES[name]
    table = read_table(save(name, content), transpose=transpose)
    np.testing.assert_allclose(table.features, features, atol=1e-6)
    assert labels is None or labels in list(table.annotations.values())
    assert table.is_distance_matrix == (features.shape == (24, 24))
    metric = "precomputed" if table.is_distance_matrix else "euclidean"
    assert TSNE(perplexity=5, metric=metric, max_iter=5).fit(table.features).kl_divergence_ > 0


@pytest.mark.parametrize("name", [name for name in CASES if isinstance(CASES[name].content, str)])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n",
        lambda text: gzip.compress(text.rstrip("\n").encode()),
    ],
    ids=["on Windows", "gzipped"],
)
def test_text_is_the_same_however_it_was_saved(save, name, saved):
    content, features, _, transpose = CASES[name]
    table = read_table(save("data", saved(content)), transpose=transpose)
    np.testing.assert_allclose(table.features, features, atol=1e-6)


@pytest.mark.parametrize("name", ["genes.tsv", "counts.mtx"])
def test_genes_by_cells_get_a_hint(save, name):
    table = read_table(save(name, CASES[name].content))
    assert table.features.shape == (40, 24)
    assert "transpose the table" in " ".join(table.notes)


def test_a_file_of_neighbours_is_read_as_a_graph(save):
    X = clusters(200, count=1)[0]
    content = written(scipy.sparse.save_npz, kneighbors_graph(X, 40, mode="distance"))
    table = read_table(save("graph.npz", content))
    assert table.is_distance_matrix
    model = TSNE(perplexity=10, metric="precomputed", random_state=0)
    assert trustworthiness(X, model.fit_transform(table.features)) > 0.88


def zipped(stream):
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("a.csv", "1,2")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.parquet", b"PAR1\x15\x04" + bytes(20), "damaged or cut short"),
        ("b.parquet", b"PAR1\x15\x04" + bytes(20) + b"PAR1", "damaged or cut short"),
        ("a.h5", b"\x89HDF\r\n\x1a\n", "damaged or cut short"),
        ("tensors.bytes", TRUTH.astype("f4").tobytes(), "Projector .raw float32.*fromfile"),
        ("a.csv", "<!DOCTYPE html>\n<html><p>1,2</p>", "is a web page"),
        ("a.pkl", pickle.dumps(TRUTH), "pickle.*read_pickle"),
        ("a.rds", gzip.compress(b"X\n\0\0\0\3\0\4"), "RDS.*readRDS"),
        ("a.mat", written(scipy.io.savemat, {"X": TRUTH}), "MATLAB"),
        ("a.bz2", bz2.compress(b"1,2"), "bzip2 -dk"),
        ("a.png", written(Image.new("L", (2, 2)).save, "png"), "PNG image.*each in a row"),
        ("a.zip", written(zipped), "zip archive"),
        ("a.xlsx", CASES["book.xlsx"].content[:-200], "damaged or cut short"),
        ("a.gz", CASES["table.csv.gz"].content[:-20], "damaged or cut short"),
        ("a.json", CASES["rows.json"].content[:-20], "not valid JSON"),
        ("a.json", "[[1, 2], [3]]", "Row 2 has 1 values"),
        ("a.json", json.dumps([[1.5, 2.5]] * 30 + [[3.5, "x"]]), 'Row 31, column "column 2"'),
        ("a.json", '{"a": 1}', "holds no table"),
        ("a.mtx", CASES["counts.mtx"].content.rsplit(b"\n", 3)[0], "says that it has"),
        ("a.csv", 'v\n"[1, 2, 3, 4, 5]"\n"[1, 2, 3, 4]"\n', "row 2 .* has 4 values"),
        ("a.csv", "w,v\n" + "x,[1.5 2.5 3.5 ... 4.5 5.5 6.5]\n" * 3, "cut short.*tolist"),
        ("a.dist", CASES["lower.dist"].content[:-8], "line 25 needs 23 numbers"),
        ("a.npy", written(np.save, np.array([b"cat", b"dog"])), "holds text"),
        ("a.tsv", "cat\ndog\ncat\n", "give both files together"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(save, name, content, message):
    with pytest.raises(InputError, match=message):
        read_table(save(name, content))


def test_the_limits_hold_for_what_a_file_unpacks_to(save, monkeypatch, page_limits):
    with pytest.raises(InputError, match="stores 70,000,000 values"):
        read_table(
            save("a.mtx", "%%MatrixMarket matrix coordinate real general\n9000 9000 70000000\n")
        )
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 5000)
    for content in (gzip.compress(b"1,2\n" * 2000), written(np.savez_compressed, np.eye(50))):
        with pytest.raises(InputError, match="unpacks to more than"):
            read_table(save("a", content))


def test_read_table_refuses_an_option_that_it_cannot_obey(save):
    with pytest.raises(InputError, match="The option sheet has no meaning"):
        read_table(save("a.csv", FRAME.to_csv()), sheet="Data")


def test_a_workbook_with_no_reader_says_what_to_install(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(InputError, match="its extra `xlsx`"):
        read_table(save("a.xlsx", CASES["book.xlsx"].content))


def test_a_column_that_is_made_a_label_keeps_its_text(save):
    ids = [f"0{46988 + 7 * k}" for k in range(120)] + ["1933775532561055338"]
    text = "Customer,a\n" + "".join(f"{name},{k}.5\n" for k, name in enumerate(ids))
    table = read_table(save("a.csv", text), roles={"Customer": "label"})
    assert table.annotations["Customer"] == ids


def test_a_bad_cell_can_count_as_missing_and_rows_keep_their_numbers(save):
    text = FRAME.to_csv(index=False).replace(str(TRUTH[4, 2]), "1O.5")
    table = read_table(save("a.csv", text), roles={"c": "feature"}, missing="drop")
    np.testing.assert_array_equal(table.features, np.delete(TRUTH, 4, 0))
    np.testing.assert_array_equal(TRUTH[table.source_rows], table.features)


def test_a_matrix_with_one_cell_off_is_remarked(save):
    matrix = DISTANCES.copy()
    matrix[3, 7] += 0.01
    table = read_table(save("a.csv", written(np.savetxt, matrix, delimiter=",")))
    assert not table.is_distance_matrix
    assert "looks like a distance matrix, but the value in row 4" in " ".join(table.notes)


@pytest.mark.parametrize("name", ["rows.json", "vectors.jsonl"])
@pytest.mark.parametrize("form", ["```json\n{}\n```\n", "// exported today\n{}"])
def test_json_may_have_a_fence_or_a_comment_round_it(save, name, form):
    table = read_table(save("pasted", form.format(CASES[name].content)))
    np.testing.assert_array_equal(table.features, TRUTH)


def test_words_with_their_vectors_get_a_hint(save):
    path = save("a.json", json.dumps(dict(zip(NAMES, TRUTH.tolist(), strict=True))))
    assert "transpose the table" in " ".join(read_table(path).notes)
    table = read_table(path, transpose=True)
    assert (table.features.tolist(), table.annotations) == (TRUTH.tolist(), {"name": NAMES})


def test_a_new_format_needs_only_a_reader_in_the_list(save, monkeypatch):
    class SqliteReader:
        def recognizes(self, file):
            return file.content.startswith(b"SQLite")

        def read(self, file, options):
            values = np.array([[7, 0.5, 1.5], [3, 2.5, 0.25], [9, 1.25, 4.5]])
            labels = {"kind": ["a", "b", "a"]}
            return from_array(values, ["id", "width", "height"], labels, declared_role="")

    path = save("table.db", b"SQLite format 3\0" + bytes(100))
    with pytest.raises(InputError, match="SQLite"):
        read_table(path)

    monkeypatch.setattr(formats, "READERS", [SqliteReader(), *formats.READERS])
    table = read_table(path)
    assert table.feature_names == ["width", "height"]
    assert table.annotations == {"id": ["7", "3", "9"], "kind": ["a", "b", "a"]}
