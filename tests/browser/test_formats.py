"""Files in and results out: the page gives the table, and its exports lead back to the file."""

import csv
import io

import numpy as np
import pytest
from playwright.sync_api import expect

from table_files import CASES, FRAME, TEXTS, TRUTH, lines


def exported_features(lab, folder, monkeypatch):
    """Runs the exported Python, beside the files that it names."""
    monkeypatch.chdir(folder)
    lab.click("Export")
    code = lab.field("Python, with tsnelab").input_value()
    if lab.button("data.csv").count():
        (folder / "data.csv").write_bytes(lab.download("data.csv"))
    lab.click("Close")
    exec(code, names := {})
    assert len(names["Y"]) == len(names["X"])
    return names["X"]


def use(lab, points):
    lab.click("Use this data")
    lab.until(f"el.snapshot().points === {points}")


@pytest.mark.parametrize("name", CASES)
def test_each_format_is_read_on_the_page(lab, name, tmp_path, monkeypatch):
    content, features, labels, transpose = CASES[name]
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    lab.send("drop", {name: content})
    if features.shape != (24, 24):
        lab.field("Prepare").select_option("Leave as it is")
    if transpose:
        lab.sees("The rows may be genes")
        lab.field("Transpose: the columns are the points").check()
    lab.sees(f"{len(features)} rows × {features.shape[1]} features")
    use(lab, len(features))
    start = lab.step(0)
    np.testing.assert_allclose(exported_features(lab, tmp_path, monkeypatch), features, atol=1e-6)
    if labels:
        lab.click("Export")
        rows = csv.reader(io.StringIO(lab.download("CSV").decode("utf-8-sig")))
        columns = zip(*rows, strict=True)
        assert labels in [list(column[1:]) for column in columns]
        lab.click("Close")
    lab.load(features)
    lab.set(metric=start["settings"]["metric"])
    np.testing.assert_allclose(lab.step(0)["positions"], start["positions"], atol=1e-7)


@pytest.mark.parametrize("way", ["pair", "typo", "paste", "rows", "part"])
def test_the_exported_python_runs_however_the_data_came(lab, way, tmp_path, monkeypatch):
    files, expected = {}, TRUTH
    if way == "pair":
        files = {"labels.tsv": "\n".join(TEXTS), "x.tsv": lines([""] * 24, TRUTH)}
    elif way == "typo":
        files = {"t.csv": FRAME.to_csv(index=False).replace(str(TRUTH[4, 5]), "1O.5")}
        expected = TRUTH.copy()
        expected[4, 5] = np.median(np.delete(TRUTH[:, 5], 4))
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    if way in ("rows", "part"):
        lab.load(TRUTH)
    else:
        lab.send(*(("drop", files) if files else ("paste", FRAME.to_csv(sep="\t", index=False))))
        lab.sees("24 rows × 6 features")
        use(lab, 24)
    if way in ("pair", "typo", "paste"):  # Columns of unlike spread are standardised.
        expected = (expected - expected.mean(axis=0)) / expected.std(axis=0)
    if way == "part":
        lab.js("el.select([1, 3, 5, 7, 9, 11, 13])")
        lab.click("Map it alone")
        lab.until("el.snapshot().points === 7")
        expected = TRUTH[1:14:2]
    np.testing.assert_allclose(exported_features(lab, tmp_path, monkeypatch), expected)


def test_a_drawings_rows_can_be_had(lab, tmp_path, monkeypatch):
    lab.click("Change data", "Draw points")
    for x in (100, 500):
        lab.page.locator(".pad canvas").click(position={"x": x, "y": 150})
    lab.click("Use these points")
    lab.until("el.snapshot().points === 16")
    assert exported_features(lab, tmp_path, monkeypatch).shape == (16, 2)


def test_ids_values_and_row_numbers_stay_the_files(lab):
    ids = [f"0{46988 + 7 * k}" for k in range(119)] + ["1933775532561055338"]
    rows = [f"{name},{20000 + 13 * k}.5,{k * k % 17}.5" for k, name in enumerate(ids)]
    rows[2] = rows[2].rpartition(",")[0] + ",NA"
    lab.send("drop", {"t.csv": "Customer,Income,b\n" + "\n".join(rows)})
    lab.field("Role of Customer").select_option("label")
    lab.field("1 value missing, in 1 row").select_option("drop")
    lab.field("Prepare").select_option("Standardise each column")
    use(lab, 119)
    lab.set(color="Income", panel="explore")
    lab.field("Search the labels").fill(ids[3])
    for text in ("Row 4", "20039.5", ids[3]):
        expect(lab.page.locator(".card")).to_contain_text(text)
    lab.click("Export")
    saved = list(csv.DictReader(io.StringIO(lab.download("CSV").decode())))
    assert [row["Customer"] for row in saved] == [ids[int(row["row"]) - 1] for row in saved]
    assert len(saved) == 119
    paragraph = lab.field("Methods paragraph").input_value()
    for fact in ("119 points", "rows are dropped", "standardised", "seed 1", "Perplexity: 30"):
        assert fact in paragraph


def test_the_matrix_box_stays_when_it_is_ticked_on_the_wrong_file(lab):
    lab.send("drop", {"t.csv": lines(TEXTS[:6], TRUTH[:6], "\t")})
    box = lab.field("It is a distance matrix")
    box.check()
    lab.sees("This is not a distance matrix")
    box.uncheck()
    use(lab, 6)
