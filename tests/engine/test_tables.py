"""Files as people save them, through `read_table`."""

import io

import numpy as np
import pytest

from tsnelab import InputError, limits, read_table

CLEAN = "name,a,b\nx,1.5,20\ny,2.5,-35\nz,0.25,70\n"
VALUES = [[1.5, 20], [2.5, -35], [0.25, 70]]
VECTORS = "0.5\t1.5\n2.5\t0.25\n4.5\t3.5\n"


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    def read(content, metadata=None, **options):
        labels = None if metadata is None else save("metadata.tsv", metadata)
        return read_table(save("table.csv", content), labels, **options)

    return read


def notes(table):
    return " ".join(table.notes)


def csv_of(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def measurements(rows=30, seed=0):
    return np.random.default_rng(seed).normal(size=rows).round(4)


def headerless(array):
    return "".join(",".join(f"{value:g}" for value in row) + "\n" for row in array)


FORMS = {
    "byte order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n\n , ,\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'name,a,b\nx,"1,5",20\ny,"2,5",-35\nz,"0,25",70\n',
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "trailing delimiters below the header": "name,a,b\n" + CLEAN[9:].replace("\n", ",\n"),
    "a title": "Results,,\nSite,North,\n,,\n" + CLEAN,
    "a title with a number": "Year,2024\n" + CLEAN,
    "a sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "comments": "# made by, for, with\n" * 80 + CLEAN.replace("y,", "# checked\ny,"),
    "NumPy's header": "# " + CLEAN.replace(",", " "),
    "group names above": ",Size,Size\n" + CLEAN,
    "units below": CLEAN.replace("b\n", "b\n,cm,kg\n"),
    "a total and a source": CLEAN + "Total,4.25,55\n\nSource: our lab\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "R's header": '"a","b"\n"x",1.5,20\n"y",2.5,-35\n"z",0.25,70\n',
    "R's header, saved by a spreadsheet": "Results,,\na,b,\n" + CLEAN[9:],
    "R's spaces": '"a" "b"\n"x" 1.5 20\n"y" 2.5 -35\n"z" 0.25 70\n',
    "pandas' index": ",name,a,b\n0,x,1.5,20\n1,y,2.5,-35\n2,z,0.25,70\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result(read, form):
    table = read(FORMS[form])
    assert table.features.tolist() == VALUES
    assert table.feature_names == ["a", "b"]
    assert list(table.annotations.values()) == [["x", "y", "z"]]


def test_skipped_lines_are_noted(read):
    table = read("Results\n" + CLEAN + "Total,4.25,55\n")
    assert 'above the table, starting with "Results"' in notes(table)
    assert 'below the table, starting with "Total" on line 6' in notes(table)


def test_a_total_in_any_language_is_noted(read):
    a, b = np.arange(8) + 0.5, np.arange(8) ** 2
    table = read(csv_of(kind=[*"abcdefgh", "Yhteensä"], a=[*a, a.sum()], b=[*b, b.sum()]))
    assert "The last row is the sum" in notes(table)


def test_rows_that_only_look_like_footers_or_comments_are_kept(read):
    table = read('k,a,b\naverage,1.5,2\n#ff0000,3,4\n"one, ""two""\nthree",5,6\naverage,7,9\n')
    assert table.annotations["k"] == ["average", "#ff0000", 'one, "two"\nthree', "average"]


def test_word_vectors_may_have_any_word(read):
    table = read('4 2\nthe 0.1 0.2\n" 0.3 0.4\n# 0.5 0.6\n, 0.7 0.8\n')
    assert table.annotations["column 1"] == ["the", '"', "#", ","]


def test_repeated_and_empty_names_are_made_distinct(read):
    assert read("a,a,,a\n.5,2,3,4\n").feature_names == ["a", "a (2)", "column 3", "a (3)"]


@pytest.mark.parametrize("names", ["0,1,2", "2019,2020,2021"])
def test_numbers_can_be_a_header_unless_overridden(read, names):
    text = f"{names}\n0.5,0.1,0.7\n0.2,0.9,0.4\n"
    assert read(text).feature_names == names.split(",")
    assert len(read(text, header=False).features) == 3


@pytest.mark.parametrize("first", ["1,2,3", "5.1,NA,1.4", "NA,NA,1.4"])
def test_a_first_row_of_numbers_is_data_unless_overridden(read, first):
    text = f"{first}\n4,5,6\n7,2,9\n"
    assert len(read(text).features) == 3
    assert read(text, header=True).features.tolist() == [[4, 5, 6], [7, 2, 9]]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("12,34,567.5", 1234567.5),
        ("12.5%", 0.125),
        ("-$1,200.50", -1200.5),
        ("3,5 €", 3.5),
        ("−2.5e−3", -0.0025),
        ("(2.5)", -2.5),
        ("2.5-", -2.5),
        ("１２．５", 12.5),
        ("١٢٫٥", 12.5),
        ("1.5D+02", 150),
        ("2.5 kg", 2.5),
    ],
)
def test_number_spellings(read, cell, value):
    assert read("a;b\n" + f"{cell};7\n" * 3).features.tolist() == [[value, 7]] * 3


@pytest.mark.parametrize("cell", ["1_2", "10²", "2024-03-01", "1.3.2024", "12:30", "1/2", "<5"])
def test_what_is_not_a_number_stays_text(read, cell):
    assert read("a;b\n" + f"{cell};7\n" * 3).annotations == {"a": [cell] * 3}


def test_an_ambiguous_mark_needs_evidence_or_the_option(read):
    text = "a;b\n7;1.234\n9;2.500\n"
    with pytest.raises(InputError, match=r'Line 2, column "b" has "1.234".*decimal'):
        read(text)
    assert read(text, decimal=".").features[0, 1] == 1.234
    assert read(text, decimal=",").features[0, 1] == 1234
    assert read(text + "1;1\n" * 3000 + "0,5;1\n").features[0, 1] == 1234


@pytest.mark.parametrize("cell", ["1O.5", "about 3", "inf", "3 kg", "5%", '"1,5"'])
@pytest.mark.parametrize("row", [0, 29])
def test_one_typo_is_named_and_can_be_overruled(read, cell, row):
    column = list(measurements())
    column[row] = cell
    text = csv_of(a=measurements(seed=1), b=column)
    with pytest.raises(InputError, match=f'Line {row + 2}, column "b" has'):
        read(text)
    assert read(text, roles={"b": "ignored"}).features.shape == (30, 1)


def test_a_column_with_many_words_is_a_label_with_a_note(read):
    table = read(csv_of(a=measurements(), b=[1, 2, "low"] * 10))
    assert table.feature_names == ["a"]
    assert 'Line 4, column "b" has "low"' in notes(table)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,b\n", "no rows"),
        ("1.5,x\n2.5,3\n3.5,4\n", 'Line 1, column "column 2" has "x"'),
        ("a,b\nx,y\nz,w\n", "No column is a feature"),
        (CLEAN + "w,1\nv,1,2\n", "Line 5 has 2 cells, but the table has 3 columns"),
        (CLEAN + "w,1,2,3\n", "Line 5 has 4 cells"),
        ("1,2\n" + "3,4,5,6\n" * 3, "Line 1 has 2 cells"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "Line 1 has 2 names, but the rows below it have 4"),
        ("a,b\n1.5,2,x\n3.5,4,y\n", "Line 1 has 2 names"),
        ('a,b\n1,"x\n2,y\n3,z\n', "Line 2 opens a quotation mark"),
        ((CLEAN + "é,1,2\n").encode("cp1252"), r"not UTF-8 text \(see line 5\)"),
        (npy(np.array([{}, {}])), "pickled"),
        (npy(np.ones((3, 2)))[:-1], "cut short"),
        (npy(np.array([[1, 2], [3, np.inf]])), "row 2, column 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_bad_files_name_their_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_too_much_is_refused_before_the_cells_are_read(read, tmp_path, page_limits):
    with pytest.raises(InputError, match="150,001 rows"):
        read("a,b\n" + "1,2\n" * 100 + "ragged\n" + "1,2\n" * 149_900)
    with pytest.raises(InputError, match="70,000,000 values"):
        read(
            npy(np.broadcast_to(np.int8(0), (7, 10))).replace(
                b"7, 10), }      ", b"7000, 10000), }"
            )
        )
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="4,000 MB"):
        read_table(tmp_path / "big.csv")


def test_blank_lines_do_not_count_towards_the_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_POINTS", 100)
    assert len(read("a,b\n" + "1,2\n\n" * 100 + "Total,200\n").features) == 100
    with pytest.raises(InputError, match="101 rows"):
        read("a,b\n" + "1,2\n" * 101)


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("n", range(1, 31)),
        ("Unnamed: 0", range(0, 90, 3)),
        ("PatientID", [1007, 2311, 1550] * 10),
        ("year", [2007, 2008, 2009] * 10),
        ("built", [1987, 2008, 1999] * 10),
        ("QUALITY", [5, 6, 7] * 10),
        ("cluster", [0, 1, 2] * 10),
        ("target", measurements(seed=2)),
    ],
)
def test_numbers_that_are_no_measurements_are_set_aside(read, name, column):
    text = csv_of(a=measurements(), **{name: column}, b=measurements(seed=1))
    assert read(text).feature_names == ["a", "b"]
    assert f'"{name}"' in notes(read(text))
    assert read(text, roles={name: "feature"}).feature_names == ["a", name, "b"]


def test_codes_after_measurements_are_a_label_or_remarked(read):
    columns = {"a": measurements(), "b": measurements(seed=1), "kind2": [0, 1, 2] * 10}
    assert "If they are class codes" in notes(read(csv_of(**columns)))
    table = read(csv_of(**columns).partition("\n")[2])
    assert table.annotations == {"column 3": ["0", "1", "2"] * 10}


def test_pixels_and_likert_items_are_features(read):
    random = np.random.default_rng(0)
    likert = random.integers(1, 6, (200, 20))
    pixels = random.binomial(16, 0.3, (200, 64))
    assert np.array_equal(read(headerless(likert)).features, likert)
    assert np.array_equal(read(headerless(pixels)).features, pixels)
    assert np.array_equal(read(headerless(np.c_[pixels, np.arange(200) % 10])).features, pixels)


def test_labels_are_numbers_only_when_they_have_many_values(read):
    ids = [f"{number:04}" for number in range(150)]
    table = read(
        csv_of(id=ids, a=measurements(150), target=measurements(150, 1), label=[1, 2] * 75)
    )
    assert table.annotations["id"] == ids
    assert table.annotations["label"] == ["1", "2"] * 75
    assert np.array_equal(table.annotations["target"], measurements(150, 1))


def test_missing_values_are_kept_dropped_or_filled(read):
    text = "k,a,b\nw,1,n/A\nx,2,10\ny,,20\nz,9,60\n"
    assert np.isnan(read(text).features).sum() == 2
    assert "2 values are missing in 2 rows" in notes(read(text))
    dropped = read(text, missing="drop")
    assert (dropped.features.tolist(), dropped.annotations) == (
        [[2, 10], [9, 60]],
        {"k": ["x", "z"]},
    )
    assert read(text, missing="fill").features.tolist() == [[1, 20], [2, 10], [2, 20], [9, 60]]


@pytest.mark.parametrize("scale", [1, 1e200, 1e-200])
def test_standardising(read, scale):
    table = read(csv_of(a=(measurements() + 1000) * scale, b=[0.1] * 30), standardize=True)
    assert table.features.mean(axis=0) == pytest.approx([0, 0], abs=1e-9)
    assert table.features.std(axis=0) == pytest.approx([1, 0])


@pytest.mark.parametrize("dtype", ["<f4", ">f8", "u1"])
@pytest.mark.parametrize("order", "CF")
def test_arrays_of_any_type_and_order(read, dtype, order):
    array = np.arange(24).reshape(4, 2, 3).astype(dtype, order=order)
    assert np.array_equal(read(npy(array)).features, array.reshape(4, 6))


@pytest.mark.parametrize(
    ("metadata", "annotations"),
    [
        ('"\n#\na, b\n', {"label": ['"', "#", "a, b"]}),
        ("x\n\nz\n\n", {"label": ["x", "", "z"]}),
        ("word\nx\ny\nz\n", {"word": ["x", "y", "z"]}),
        ("w\tn\nx\t1\ny\t2\nz\t3\n", {"w": ["x", "y", "z"], "n": ["1", "2", "3"]}),
        ('w\tn\n"x\nx"\t1\ny\t2\nz\t3\n', {"w": ["x\nx", "y", "z"], "n": ["1", "2", "3"]}),
        (npy(np.array([4, 4, 7])), {"label": ["4", "4", "7"]}),
        (npy(np.array([b"x", b"y", b"z"])), {"label": ["x", "y", "z"]}),
        ("class\nx\ny\n", {"label": ["class", "x", "y"]}),
        ("x\n\ny\nz\n", {"label": ["x", "y", "z"]}),
        ("w\tn\nx\t1\ny\nz\t3\n", {"w": ["x", "y", "z"], "n": ["1", "", "3"]}),
    ],
)
def test_projector_metadata(read, metadata, annotations):
    table = read(VECTORS, metadata)
    assert table.annotations == annotations
    assert ("read as its header" in notes(table)) == ("word" in annotations)


@pytest.mark.parametrize(
    ("metadata", "count"),
    [
        ("x\ny\n", 2),
        ("w\tn\nx\t1\ny\t2\n", 2),
        ("cat\ndog\ncat\ndog\n", 4),
        ("", 0),
    ],
)
def test_labels_are_never_shifted(read, metadata, count):
    with pytest.raises(InputError, match=f"has 3 rows, but metadata.tsv has {count} rows"):
        read(VECTORS, metadata)


LINE = abs(np.arange(9) - np.arange(9)[:, None])


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("row_names", [False, True])
def test_a_distance_matrix_with_or_without_names(read, header, row_names):
    names = list("abcdefghi")
    rows = [[name] * row_names + list(map(str, row)) for name, row in zip(names, LINE, strict=True)]
    text = "\n".join(map(",".join, [[""] * row_names + names] * header + rows))
    table = read(text)
    assert table.is_distance_matrix
    assert np.array_equal(table.features, LINE)
    assert list(table.annotations.values()) == [names] * (header or row_names)
    assert not read(text, distances=False).is_distance_matrix


def test_a_matrix_that_is_not_symmetric_is_points(read):
    text = "0,1.5,2\n1.5,0,3\n2,4,0\n"
    assert not read(text).is_distance_matrix
    with pytest.raises(InputError, match='row 2, column "column 3" differs from its mirror'):
        read(text, distances=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"roles": {"c": "label"}}, 'no column "c"'),
        ({"roles": {"a": "colour"}}, "feature, label or ignored"),
        ({"missing": "zero"}, "auto, keep, drop, fill"),
        ({"delimiter": "tab"}, "one character"),
        ({"decimal": ";"}, "decimal mark"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(InputError, match=message):
        read(CLEAN, **options)
