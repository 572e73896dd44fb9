"""Whatever is written is read back, and whatever is broken gets a message."""

import csv
import io

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tsnelab import InputError
from tsnelab.arrays import finish
from tsnelab.session.importer import Importer
from tsnelab.tables.inference import numbers

# Numbers with a fraction are never ids, class codes or a header of numbers.
matrices = arrays(
    float,
    st.tuples(st.integers(3, 12), st.integers(2, 5)),
    elements=st.integers(-(10**7), 10**7).map(lambda whole: whole + 0.0625),
)
labels = st.text("ab é語<>=,;|\t\"'\n#1", max_size=8).map(lambda text: f"w{text}z")
dialects = st.fixed_dictionaries(
    {
        "delimiter": st.sampled_from(",;\t|"),
        "lineterminator": st.sampled_from(["\n", "\r\n", "\r\n\r\n"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
)
marks = st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), ("\xa0", ","), ("'", ".")])


def spell(value, marks):
    return f"{value:,}".translate({ord(","): marks[0], ord("."): marks[1]})


def write(rows, dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def load(*texts, missing="keep", **options):
    importer = Importer()
    files = [{"name": f"{i}.tsv", "content": text.encode()} for i, text in enumerate(texts)]
    preview = finish(importer.read(files, options))
    return preview, finish(importer.take(missing))


@settings(max_examples=200)
@given(matrices, dialects, marks, st.booleans(), st.booleans(), st.data())
def test_a_written_table_is_read_back(matrix, dialect, marks, header, title, data):
    names = data.draw(st.lists(labels, min_size=len(matrix), max_size=len(matrix)))
    place = data.draw(st.integers(0, matrix.shape[1]))
    rows = [[spell(value, marks) for value in row] for row in matrix.tolist()]
    for row, name in zip(rows, names, strict=True):
        row.insert(place, name)
    top = [["Our results"], []] * title + [[f"v{i}" for i in range(len(rows[0]))]] * header
    preview, taken = load(write(top + rows, dialect))
    assert preview["header"] == header
    assert taken["features"].tolist() == matrix.ravel().tolist()
    assert [column["values"] for column in taken["columns"]] == [names]


@given(matrices, dialects, st.sampled_from(["", "NA", "nan", "Null", "#N/A", "?"]), st.data())
def test_labels_follow_their_rows_when_rows_are_dropped(matrix, dialect, gap, data):
    gaps = data.draw(st.sets(st.integers(0, len(matrix) - 2), max_size=len(matrix) // 2))
    rows = [[f"r{i}", *row] for i, row in enumerate(matrix.tolist())]
    for row in gaps:
        rows[row][1] = gap
    preview, taken = load(write(rows, dialect), missing="drop")
    kept = [row for row in range(len(matrix)) if row not in gaps]
    assert preview["missing"] == {"cells": len(gaps), "rows": len(gaps)}
    assert taken["columns"][0]["values"] == [f"r{row}" for row in kept]
    assert taken["features"].tolist() == matrix[kept].ravel().tolist()


@given(matrices, dialects, st.sampled_from(["oops", "1..5", "l2", "4 5"]), st.data())
def test_a_typo_anywhere_is_named_by_its_line_and_column(matrix, dialect, typo, data):
    row, column = (data.draw(st.integers(0, size - 1)) for size in matrix.shape)
    rows = matrix.tolist()
    rows[row][column] = typo
    names = [f"v{i}" for i in range(matrix.shape[1])]
    preview, _ = load(write([names, *rows], dialect | {"lineterminator": "\n"}))
    assert f'Line {row + 2}, column "v{column}" has "{typo}"' in " ".join(
        note["text"] for note in preview["notes"]
    )


@settings(max_examples=300)
@given(st.text("0123456789.,-+eE_ %١５", max_size=7), st.sampled_from(".,"))
@example("1e999", ".")
def test_the_fast_and_the_careful_parser_agree(cell, decimal):
    fast, careful = numbers.parse_plain([cell], decimal)[0], numbers.parse(cell, decimal)
    assert not np.isfinite(fast) or careful == (fast, numbers.PLAIN)


pieces = st.sampled_from(
    [*',,,;\t "#\n\n\n\r\0', "1", "0", "2.5", "1,234", "a", "NA", "Total", "5%"]
)
scraps = st.lists(pieces, max_size=30).map("".join)
options = st.fixed_dictionaries(
    {}, optional={"header": st.booleans(), "decimal": st.just(","), "distances": st.booleans()}
)


@settings(max_examples=500)
@given(st.lists(scraps, min_size=1, max_size=2), options)
def test_any_text_gives_a_sound_table_or_a_message(texts, options):
    try:
        preview, taken = load(*texts, missing="fill", **options)
    except InputError as error:
        message = str(error)
    else:
        message = "."
        assert np.isfinite(taken["features"]).all()
        assert len(taken["features"]) == preview["rows"] * preview["features"] > 0
        assert all(len(column["values"]) == preview["rows"] for column in taken["columns"])
    assert message.endswith(".")
