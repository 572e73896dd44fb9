"""The page reads and prepares a table as the library does."""

import gzip
import json

import anndata
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from playwright.sync_api import expect

from cell_files import CELL_FILES, COUNTS, KINDS, fcs, h5ad
from kinds_of_table import customers, logged, survey
from table_files import written
from tsnelab import make_map, read_table


def table_on_screen(tab):
    tab.click("Scenes", "Add this map")
    [table] = json.loads(tab.download("Download the scenes"))["tables"]
    tab.click("Close")
    return table


@pytest.mark.parametrize("name", CELL_FILES)
def test_every_file_of_cells_opens_prepared(lab, name):
    lab.load_files(CELL_FILES[name]())
    table = table_on_screen(lab)
    assert table["features"] == pytest.approx(logged(COUNTS).ravel())
    assert table["fileValues"] == COUNTS.ravel().tolist()
    assert name.startswith("10x") or lab.snapshot()["labels"] == KINDS
    if name.endswith("h5ad"):
        assert set(table["columns"][1]["values"]) == {"True", "False"}


def test_an_fcs_file_opens_as_in_the_library(lab, tmp_path):
    values = np.random.default_rng(0).lognormal(7, 1, (40, 4))
    content = fcs(values, ["FSC-A", "FL1-A", "FL2-A", "Time"], ["", "CD3", "CD4", ""])
    (tmp_path / "a.fcs").write_bytes(content)
    lab.load_files({"a.fcs": content})
    expected = read_table(tmp_path / "a.fcs", prepare="auto").features
    assert table_on_screen(lab)["features"] == pytest.approx(expected.ravel())


def test_a_damaged_file_leaves_python_alive(lab):
    good = CELL_FILES["parquet"]()["cells.parquet"]
    for content in (good[:500] + good[-4:], CELL_FILES["10x.h5"]()["filtered.h5"][:900]):
        lab.choose_files({"a": content})
        lab.sees("is damaged or cut short")
        lab.click("Close")
    assert lab.step(2)["step"] == 2


def test_the_preview_says_what_it_did_and_one_control_changes_it(lab):
    table = customers().table
    lab.choose_files({"customers.csv": table.to_csv(index=False)})
    lab.sees("very different scales, so each column of numbers is standardised")
    lab.field("Prepare").select_option("Leave as it is")
    lab.click("Use this data")
    lab.sees('Column "income" holds 100% of the variance')
    lab.click("Trust")
    lab.sees("income holds 100.0% of the variance, so this map mostly shows that one column")


def test_a_doubt_stands_beside_the_map_and_its_button_mends_it(lab):
    lab.choose_files({"customers.csv": customers().table.to_csv(index=False)})
    lab.field("Prepare").select_option("Leave as it is")
    lab.lacks("is standardised")
    lab.click("Use this data")
    lab.sees("of the variance")
    lab.embed()
    lab.sees("Readers could work out “income”")
    lab.lacks("Download the page")
    lab.click("Publish “income” too")
    expect(lab.page.locator(".contents")).to_contain_text("“income”")
    lab.click("Close", "Embed", "Back to the map", "Standardise the columns")
    lab.sees("each column of numbers is standardised")
    lab.lacks("of the variance")


def test_the_preview_asks_what_is_mapped_and_what_colours_it(lab):
    table = customers().table
    table["note"] = [f"This is the note on customer {row} of ours." for row in table.index]
    lab.choose_files({"customers.csv": table.to_csv(index=False)})
    expect(lab.field("What is mapped?")).to_have_value("note")
    expect(lab.field("What colours it?")).to_have_value("cluster")
    lab.lacks("Transpose")
    lab.field("What is mapped?").select_option("")
    lab.sees("is standardised")
    lab.field("What colours it?").select_option("income")
    lab.sees("5 features")
    lab.click("Use this data")
    lab.until("el.snapshot().points === 300")
    assert lab.snapshot()["labels"] == pytest.approx(table["income"].tolist())


def shown_by(recording):
    result = json.loads(gzip.decompress(recording).partition(b"\n")[0])["result"]
    return result["tables"][0]["columns"], result["scenes"][0]["settings"]["color"]


def people():
    table = customers().table[:60].iloc[:, 1:7]
    return table.assign(user=[f"user.name{row}" for row in table.index])


@pytest.mark.parametrize(
    "make",
    [
        people,
        lambda: people().assign(team=[*"abc"] * 20, left=[0, 1] * 30),
        lambda: people().assign(target=np.linspace(0, 1, 60) ** 9),
        lambda: survey().table[:60],
    ],
)
def test_embed_and_save_publish_the_same_columns_in_the_same_colours(lab, tmp_path, make):
    (tmp_path / "a.csv").write_text(make().to_csv(index=False))
    make_map(tmp_path / "a.csv").save(tmp_path / "a.tsne")
    lab.load_files({"a.csv": (tmp_path / "a.csv").read_text()})
    lab.embed(form="recording")
    embedded = lab.download(lab.page.get_by_role("button", name="Download the recording"))
    assert shown_by(embedded) == shown_by((tmp_path / "a.tsne").read_bytes())
    assert b"user.name" not in gzip.decompress(embedded)


def test_the_exported_python_and_the_paragraph_repeat_the_preparation(lab, tmp_path, monkeypatch):
    table, classes, *_ = survey()
    table["age"] = np.where(
        np.arange(len(table)) == 3, np.nan, 20 + np.arange(len(table)) % 47 * 1.1
    )
    table["segment"] = np.array([*"abcd"])[classes]
    table.to_csv(tmp_path / "survey.csv", index=False)
    lab.load_files({"survey.csv": table.to_csv(index=False)})
    assert lab.snapshot()["labels"] == table["segment"].tolist()
    features = table_on_screen(lab)["features"]
    lab.click("Export")
    lab.field("Methods paragraph").wait_for()
    texts = [box.input_value() for box in lab.page.locator("dialog textarea").all()]
    assert any("one-hot" in text and "filled with its column's median" in text for text in texts)
    code = next(text for text in texts if "from tsnelab import TSNE" in text)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(code.partition("Y = ")[0], names)
    assert names["X"].ravel() == pytest.approx(features)


def test_the_preview_offers_the_encoding_and_the_sheet(lab):
    frame = pd.DataFrame(np.random.default_rng(0).random((12, 3)), columns=["길이", "너비", "높이"])
    lab.choose_files({"a.csv": frame.to_csv(index=False).encode("cp949")})
    lab.sees("is not UTF-8 text")
    lab.field("Encoding").select_option("Korean (Windows)")
    lab.sees("너비")
    lab.click("Close")

    def two_sheets(stream):
        with pd.ExcelWriter(stream, engine="openpyxl") as book:
            frame.to_excel(book, sheet_name="Large", index=False)
            frame[:7].to_excel(book, sheet_name="Small", index=False)

    lab.choose_files({"a.xlsx": written(two_sheets)})
    lab.sees("12 rows")
    lab.field("Sheet").select_option("Small")
    lab.sees("7 rows")
    assert (lab.field("Decimal mark").count(), lab.field("Separator").count()) == (1, 0)


def test_ten_thousand_cells_by_thirty_thousand_genes_open(visitor, tmp_path):
    random = np.random.default_rng(0)
    counts = scipy.sparse.random(10_000, 30_000, 0.01, "csr", "f4", rng=random)
    counts.data = np.ceil(counts.data**3 * 9)
    (tmp_path / "cells.h5ad").write_bytes(h5ad(anndata.AnnData(counts)))
    tab = visitor.open()
    tab.click("Change data")
    with tab.page.expect_file_chooser() as chooser:
        tab.click("Choose a file")
    chooser.value.set_files(tmp_path / "cells.h5ad")
    tab.sees("up to 2,000 of the 30,000 columns are kept")
    tab.click("Use this data")
    tab.until("el.snapshot().points === 10000")
