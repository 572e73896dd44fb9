"""Files as people really save them: each gives the clean result, or a message with the cause."""

import csv
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from table_files import written
from tsnelab import InputError, read_table
from tsnelab.arrays import finish
from tsnelab.session.importer import Importer

VALUES = np.random.default_rng(0).normal(size=(40, 3)).round(2)
FRAME = pd.DataFrame(VALUES, columns=["a", "b", "c"])
IDS = [f"cat_{row}" for row in range(40)]


@pytest.fixture
def read(tmp_path):
    def read(*contents, name="a.csv", **options):
        paths = [tmp_path / f"{k}{name}" for k in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(*paths, **options)

    return read


def with_first(name, cells):
    return pd.concat([pd.Series(cells, name=name), FRAME], axis=1).to_csv(index=False)


def quoted_whole(text):
    buffer = io.StringIO()
    csv.writer(buffer).writerows([line] for line in text.splitlines())
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        with_first("V1", np.random.default_rng(0).permutation(10**5)[:40]),
        with_first("Specimen Number", np.arange(40) % 14 + 1),
        with_first("site_ids", ["3", "1;4", *"12" * 19]),
        with_first("band", ["(20, 30]", "(30, 40]"] * 20),
        quoted_whole(with_first("name", IDS)),
        with_first("name", IDS).encode("utf-16"),
        FRAME.assign(day=pd.date_range("2024-01-01", periods=40)).to_json(),
    ],
    ids=["V1", "restarts", "lists of ids", "intervals", "quoted", "UTF-16", "epoch"],
)
def test_the_features_are_those_of_the_clean_file(read, content):
    assert np.array_equal(read(content).features, VALUES)


def test_thousands_in_a_file_of_commas(read):
    table = read('depot,vans,parcels\nd0,3,"1,262"\nd1,12,"2,013"\nd2,7,"4,100"\n')
    assert table.features[:, 1].tolist() == [1262, 2013, 4100]


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "durée"), ("cp949", "길이")])
def test_an_encoding_is_chosen_and_never_guessed(read, encoding, name):
    content = FRAME.rename(columns={"a": name}).to_csv(index=False).encode(encoding)
    with pytest.raises(InputError, match=r"not UTF-8 text \(see line 1\).*encoding="):
        read(content)
    assert read(content, encoding=encoding).feature_names[0] == name
    with pytest.raises(InputError, match="no text encoding 'nope'"):
        read(content, encoding="nope")


@pytest.mark.parametrize("ids", [IDS, list(range(40))])
def test_metadata_is_joined_by_id(read, ids):
    labels = pd.DataFrame({"kind": [f"k{row}" for row in range(40)], "id": ids})
    table = read(with_first("id", ids), labels[:0:-1].to_csv(index=False))
    assert table.annotations["kind"] == ["", *labels["kind"][1:]]
    assert "has no row for" in " ".join(table.notes)


def test_labels_that_fit_the_columns_by_chance_turn_nothing(read):
    with pytest.raises(InputError, match="has 40 rows, but"):
        read(FRAME.to_csv(index=False), "x\ny\nz\n")


def test_a_table_of_words_may_have_no_header(read):
    cells = np.random.default_rng(0).choice([*"xyz"], (30, 5))
    table = read("\n".join(map(",".join, cells)), prepare="auto")
    assert table.features.shape == (30, 15)


def test_pandas_default_json_keeps_its_shape(read):
    wide = np.random.default_rng(0).normal(size=(10, 38))
    assert read(pd.DataFrame(wide).to_json(), name="a.json").features == pytest.approx(wide)


def workbook(change):
    book = openpyxl.Workbook()
    for row in [["kind", "a", "b", "c"], *([None, *row] for row in VALUES.tolist())]:
        book.active.append(row)
    book.active["A2"] = "ash"
    change(book)
    return written(book.save)


def add_larger_sheet(book, state="visible"):
    sheet = book.create_sheet("Log")
    sheet.sheet_state = state
    for row in np.random.default_rng(0).random((90, 4)).tolist():
        sheet.append(row)


def test_any_sheet_can_be_chosen_and_a_hidden_one_never_wins(read):
    assert read(workbook(add_larger_sheet)).features.shape == (90, 4)
    assert np.array_equal(read(workbook(add_larger_sheet), sheet="Sheet").features, VALUES)
    hidden = workbook(lambda book: add_larger_sheet(book, "hidden"))
    assert np.array_equal(read(hidden).features, VALUES)


def test_a_merged_label_is_that_of_all_its_rows(read):
    table = read(workbook(lambda book: book.active.merge_cells("A2:A21")))
    assert table.annotations["kind"] == ["ash"] * 20 + [""] * 20


def test_formulas_with_no_value_and_strict_workbooks_are_named(read):
    table = read(workbook(lambda book: book.active.cell(3, 2, "=1+1")))
    assert "such as that in B3, have no stored value" in " ".join(table.notes)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("xl/workbook.xml", "http://purl.oclc.org/ooxml/spreadsheetml/main")
    with pytest.raises(InputError, match="Strict Open XML"):
        read(stream.getvalue())


def test_a_sparse_square_is_a_graph_only_if_it_may_be(read):
    content = "%%MatrixMarket matrix coordinate unsigned-integer general\n4 4 2\n1 2 5\n3 1 7\n"
    assert read(content).is_distance_matrix
    assert read(content, distances=False).features.sum() == 12


def test_a_filled_value_is_not_the_rows_own_and_na_is_a_word():
    importer = Importer()
    text = b"a,b,region\n1.5,2.5,NA\n,3.5,EU\n2.5,1.5,None\n3.5,0.5,EU\n"
    preview = finish(importer.read([{"name": "a.csv", "content": text}], {"prepare": "auto"}))
    assert [column["missing"] for column in preview["columns"]] == [1, 0, 0]
    table = finish(importer.take())
    assert (table["features"][2], np.isnan(table["fileValues"][2])) == (2.5, True)


def test_numbers_inside_a_text_do_not_make_spaces_the_delimiter(tmp_path):
    rows = "".join(f"{k}.5\t{k * k}.5\tflat {k} of 12\n" for k in range(9))
    (path := tmp_path / "a.tsv").write_text("a\tb\taddress\n" + rows)
    table = read_table(path)
    assert (table.feature_names, table.annotations["address"][1]) == (["a", "b"], "flat 1 of 12")
