"""Labels from another file land on their own rows, or are refused."""

import io

import numpy as np
import pandas as pd
import pytest

from tsnelab import InputError, make_map, read_table

ROWS = 30
IDS = {
    "codes": [f"S{row:03}" for row in range(ROWS)],
    "barcodes": [f"AC{row:02}GT-1" for row in range(ROWS)],
    "numbers": [str(1000 + 37 * row) for row in range(ROWS)],
    "padded": [f"{7 * row + 1:05}" for row in range(ROWS)],
    "from one": [str(row + 1) for row in range(ROWS)],
    "accents": [f"é{row} a" for row in range(ROWS)],
}
SPELLINGS = {
    "alike": lambda id: id,
    "as R": lambda id: ("X" * id[0].isdigit() + id).replace("-", ".").replace(" ", "."),
    "lower case": str.lower,
    "spaced": lambda id: f" {id} ",
    "as a float": lambda id: f"{int(id)}.0" if id.isdecimal() else id,
    "decomposed": lambda id: id.replace("é", "e\u0301"),
    "prefixed": lambda id: f"run2_{id}",
    "cut": lambda id: id.removesuffix("-1"),
}
MENDABLE = list(SPELLINGS)[:-2]
TITLES = ["id", "sample", "Barcode", "", "specimen"]
TRUTH = [f"of row {row}" for row in range(ROWS)]


def as_file(frame, kind):
    if kind == "xlsx":
        stream = io.BytesIO()
        frame.to_excel(stream, index=False)
        return stream.getvalue()
    return frame.to_csv(index=False, sep={"tsv": "\t"}.get(kind, ",")).encode()


def test_no_label_lands_on_a_wrong_row(tmp_path):
    random = np.random.default_rng(0)
    values = pd.DataFrame(random.normal(size=(ROWS, 4)), columns=list("abcd"))
    mendable = refused = 0
    for _ in range(250):
        kind, spelling = random.choice(list(IDS)), random.choice(list(SPELLINGS))
        own_title, title = random.choice(TITLES, 2)
        table = values.copy()
        table.insert(0, own_title, IDS[kind])
        labels = pd.DataFrame({title: map(SPELLINGS[spelling], IDS[kind]), "kind": TRUTH})
        labels = labels.iloc[random.permutation(ROWS)]
        change = random.choice(["none", "repeated", "one short", "one for another", "ids last"])
        if change == "repeated":
            labels = pd.concat([labels, labels[:1]])
        elif change == "one short":
            labels = labels[1:]
        elif change == "one for another":
            labels = pd.concat([labels[:-1], labels[:1]])
        elif change == "ids last" and title:
            labels = labels.iloc[:, ::-1]
        ending = random.choice(["csv", "tsv", "txt", "xlsx"], p=[0.4, 0.3, 0.2, 0.1])
        (tmp_path / "table.csv").write_bytes(as_file(table, "csv"))
        (tmp_path / f"more.{ending}").write_bytes(as_file(labels, ending))
        case = (kind, spelling, own_title, title, change, ending)
        mendable += spelling in MENDABLE
        try:
            found = read_table(tmp_path / "table.csv", tmp_path / f"more.{ending}").annotations
        except InputError:
            refused += spelling in MENDABLE
            continue
        wrong = [
            cell for cell, own in zip(found["kind"], TRUTH, strict=True) if cell not in (own, "")
        ]
        assert not wrong, case
        assert found["kind"].count("") <= 1, case
    assert refused < mendable / 10


def test_rows_with_no_ids_are_matched_by_order_and_a_note_says_so(tmp_path):
    np.savetxt(tmp_path / "vectors.tsv", np.random.default_rng(0).random((ROWS, 3)), delimiter="\t")
    (tmp_path / "metadata.tsv").write_text("\n".join(TRUTH))
    table = read_table(tmp_path / "vectors.tsv", tmp_path / "metadata.tsv")
    assert table.annotations["label"] == TRUTH
    assert "matched by their order" in " ".join(table.notes)


def test_a_series_of_labels_is_matched_by_its_index():
    frame = pd.DataFrame(np.random.default_rng(0).random((ROWS, 3)), IDS["codes"])
    labels = pd.Series(TRUTH, IDS["codes"], name="kind").sample(frac=1, random_state=0)
    assert make_map(frame, labels, steps=1).labels["kind"] == TRUTH
    with pytest.raises(InputError, match="different indexes"):
        make_map(frame.reset_index(drop=True), pd.Series(TRUTH)[::-1], steps=1)
