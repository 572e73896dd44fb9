import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from harness import ENGLISH
from samples import agreement, clusters
from tsnelab import datasets, read_table

X, KINDS = clusters(40, 3)
CLEAN = "a,b,c,kind\n" + "".join(
    f"{a:.4f},{b:.4f},{c:.4f},k{kind}\n" for (a, b, c), kind in zip(X, KINDS, strict=True)
)


def test_the_gallery_opens_a_set_with_its_lesson_and_credit(lab):
    for name in ("trefoil", "penguins"):
        lab.click("Change data")
        lab.page.get_by_text("More shapes").click()
        lab.click(ENGLISH[f"data.{name}.title"])
        lab.sees(ENGLISH[f"data.{name}.lesson"])
        assert lab.step(0)["points"] == len(datasets.load(name).features)
    credit = lab.page.get_by_role("link", name="Source and licence")
    expect(credit).to_have_attribute("title", datasets.ENTRIES["penguins"].credit)


def test_mnist_parts_into_its_digits_and_shows_their_pictures(lab):
    lab.set(data="mnist")
    end = lab.step(750)
    assert agreement(end["positions"], end["labels"]) > 0.88
    lab.page.mouse.move(*lab.on_screen()[7])
    card = lab.page.locator(".card")
    row = int(card.locator(".row-number").inner_text().removeprefix("Row ").replace(",", "")) - 1
    ink = -lab.pixels(card.locator("canvas")).sum(axis=2).ravel()
    pixels = datasets.load("mnist").features[row]
    assert np.corrcoef(ink, pixels.clip(0, 215))[0, 1] > 0.999  # The darkest shades are one.


def test_a_data_slider_makes_new_data(lab):
    lab.slider("Points").fill("120")
    lab.until("el.snapshot().points === 120")
    lab.set(data="trefoil")
    lab.sees("The data in 3D")
    expect(lab.slider("Dimensions")).to_have_count(0)


def test_drawn_points_are_mapped(lab):
    lab.click("Change data", "Draw points")
    pad = lab.page.locator(".pad canvas")
    for ink, x in [("A", 100), ("B", 500)]:
        lab.click(ink)
        pad.click(position={"x": x, "y": 150})
        pad.press("Enter")
    lab.click("Use these points")
    lab.until("el.snapshot().points === 32")
    end = lab.step(300)
    assert agreement(end["positions"], end["labels"]) == 1


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffMy study\r\n\r\n" + CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "\n".join(f'"r{i}",' * bool(i) + line for i, line in enumerate(CLEAN.splitlines())),
    ],
    ids=["clean", "continental", "from R"],
)
def test_a_file_as_people_save_it_gives_the_clean_map(lab, text):
    lab.load(X.round(4))
    expected = lab.step(20)["positions"]
    lab.choose_files({"study.csv": text})
    lab.sees("40 rows × 3 features")
    lab.click("Use this data")
    lab.until("el.snapshot().labels.length")
    end = lab.step(20)
    np.testing.assert_array_equal(end["positions"], expected)
    assert end["labels"] == [f"k{kind}" for kind in KINDS]


def test_roles_missing_values_and_scale_are_the_users_choice(lab):
    rows = [f"{i + 1},{a},{1000 * b},{c}" for i, (a, b, c) in enumerate(X)]
    rows[4] = "5,NA,1,1"
    lab.send("drop", {"t.csv": "id,a,b,c\n" + "\n".join(rows)})
    expect(lab.field("Role of id")).not_to_have_value("feature")
    lab.sees("each column of numbers is standardised")
    lab.field("1 value missing, in 1 row").select_option("drop")
    lab.field("Role of c").select_option("label")
    lab.sees("40 rows × 2 features")
    lab.field("Prepare").select_option("Standardise each column")
    lab.click("Use this data")
    lab.until("el.snapshot().points === 39")
    lab.sees("39 points from 2 dimensions")
    lab.click("Columns")
    expect(lab.field("Role of c")).to_have_value("label")


def test_cells_can_be_pasted(lab):
    lab.send("paste", CLEAN.replace(",", "\t"))
    lab.click("Use this data")
    lab.until("el.snapshot().points === 40")


def test_a_projector_pair_an_array_and_a_distance_matrix_load(lab):
    vectors = "\n".join("\t".join(map(str, row)) for row in X)
    labels = [f"k{kind}" for kind in KINDS]
    lab.load_files({"metadata.tsv": "\n".join(labels), "vectors.tsv": vectors})
    assert lab.snapshot()["labels"] == labels
    with pytest.raises(Exception, match=r"37.*40|40.*37"):
        lab.load_files({"vectors.tsv": vectors, "metadata.tsv": "\n".join(labels[3:])})

    np.save(array := io.BytesIO(), np.linalg.norm(X[:, None] - X, axis=2))
    lab.load_files({"distances.npy": array.getvalue()})
    end = lab.step(400)
    assert end["settings"]["metric"] == "precomputed"
    assert agreement(end["positions"], KINDS) > 0.85


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"t.csv": CLEAN + "1,2\n" + CLEAN.split("\n", 1)[1]}, "ine 42"),
        ({"book.xlsx": b"PK\x03\x04" + bytes(40)}, "damaged or cut short"),
        ({"a.csv": "1", "b.csv": "2", "c.csv": "3"}, "got 3 files"),
    ],
)
def test_a_bad_file_names_its_fault_and_leaves_the_map(lab, files, message):
    before = lab.step(30)
    lab.send("drop", files)
    expect(lab.page.get_by_role("alert")).to_contain_text(message)
    lab.click("Close")
    np.testing.assert_array_equal(lab.snapshot()["positions"], before["positions"])
    assert lab.step(1)["step"] == 31


def test_an_oversized_file_is_refused_unread(lab):
    message = lab.js("""() => {
      const file = new File(Array(251).fill(new Blob([new Uint8Array(1e6)])), "huge.csv");
      file.arrayBuffer = null;
      return el.load([file]).catch((error) => error.message);
    }""")
    assert message.startswith("huge.csv is 251 MB, and the limit is 250 MB")


def test_data_comes_from_an_address(visitor, tmp_path):
    visitor.tolerated.append("404")
    visitor.host.pages["/d/clean.csv"] = CLEAN
    visitor.host.pages["/d/gap.csv"] = CLEAN + "1,,2,k0\n"
    tab = visitor.open()
    tab.set(src="/d/clean.csv")
    (tmp_path / "clean.csv").write_text(CLEAN)
    assert tab.snapshot()["labels"] == read_table(tmp_path / "clean.csv").annotations["kind"]
    for address, message in [("/d/none.csv", "answered 404"), ("/d/gap.csv", "missing")]:
        with pytest.raises(Exception, match=message):
            tab.set(src=address, missing="keep")
        assert tab.snapshot()["points"] == 40
    assert tab.snapshot()["settings"]["src"] == "/d/clean.csv"
    tab.click("Review the file")
    tab.sees("1 value missing")
    tab.click("Close")
    tab.set(src="/d/gap.csv", missing="fill")
    assert tab.snapshot()["points"] == 41
    tab.set(src="/d/clean.csv")
    assert tab.snapshot()["settings"]["missing"] == "auto"

    tab.set(data="blobs")
    before = tab.snapshot()["settings"]
    with pytest.raises(Exception, match="404"):
        tab.set(src="/d/none.csv")
    assert tab.snapshot()["settings"] == before


def test_legend_search_and_lasso_select_points(lab):
    end = lab.step(500)
    lab.click("Colour and find")
    lab.page.get_by_role("button", name="B 20").click()
    lab.sees("20 selected")
    places = lab.on_screen()[np.array(end["labels"]) == "C"]
    (left, top), (right, bottom) = places.min(0) - 8, places.max(0) + 8
    lab.click("Clear", "Lasso")
    lab.drag((left, top), (right, top), (right, bottom), (left, bottom))
    expect(lab.page.get_by_role("button", name="C 20")).to_have_attribute("aria-pressed", "true")

    lab.set(data="words")
    lab.field("Search the labels").fill("GUITAR")
    expect(lab.page.locator(".card")).to_contain_text("guitar")


def test_any_column_colours_the_map_as_classes_or_as_a_number(lab):
    rows = [f"{i % 7}.5,{i * i % 31}.25,c{i % 100}" for i in range(300)]
    lab.load_files({"many.csv": "width,height,group\n" + "\n".join(rows)})
    lab.click("Colour and find")
    legend = lab.page.locator(".legend path")
    expect(legend).to_have_count(100)
    assert len(set(legend.evaluate_all("all => all.map((p) => p.getAttribute('fill'))"))) == 100
    lab.field("Colour by").select_option("width")
    assert lab.snapshot()["labels"][:3] == [0.5, 1.5, 2.5]
    lab.field("As a number").uncheck()
    expect(legend).to_have_count(7)


def test_an_embed_reads_the_file_as_its_author_chose(visitor):
    visitor.host.pages["/t.csv"] = text = CLEAN + "1,,2,k0\n"
    tab = visitor.open()
    tab.send("drop", {"t.csv": text})
    tab.field("1 value missing, in 1 row").select_option("fill")
    tab.field("Role of c").select_option("ignored")
    tab.sees("× 2 features")
    tab.field("Prepare").select_option("Standardise each column")
    tab.click("Use this data")
    tab.until("el.snapshot().points === 41")
    expected = tab.step(30)["positions"]
    tab.embed("Demo", form="settings")
    tab.field("Address of your data").fill("/t.csv")
    tab.page.keyboard.press("Tab")
    expect(tab.page.locator("dialog iframe")).to_have_attribute("src", re.compile("t.csv"))
    reader = visitor.open(tab.page.locator("dialog iframe").get_attribute("src"))
    np.testing.assert_array_equal(reader.step(30)["positions"], expected)
