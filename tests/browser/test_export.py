import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from samples import agreement, clusters, separation

MARKUP = "<img src=x onerror=a()>"
LABELS = [MARKUP, "=1+1", 'é, "x"\x0b', "-5"]


def load_awkward_labels(lab):
    X, kinds = clusters(40, 3)
    rows = [[*row, LABELS[kind]] for row, kind in zip(X, kinds, strict=True)]
    csv.writer(text := io.StringIO()).writerows([["a", "b", "c", "@" + MARKUP], *rows])
    lab.send("drop", {f"{MARKUP}.csv": text.getvalue()})
    lab.sees(MARKUP)
    lab.click("Use this data")
    lab.until("el.snapshot().points === 40")
    lab.set(perplexity=8)
    return lab.step(400)


def test_markup_in_a_label_stays_text_everywhere(lab):
    load_awkward_labels(lab)
    lab.page.mouse.move(*lab.on_screen()[0])
    expect(lab.page.locator(".card")).to_contain_text(MARKUP)
    for panel in ("Colour and find", "Inspect", "Trust"):
        lab.click(panel)
        expect(lab.page.locator("#panel")).to_contain_text(MARKUP[:10])
        expect(lab.page.locator("img")).to_have_count(0)
    lab.click("Export")
    svg = ElementTree.fromstring(lab.download("SVG"))
    assert MARKUP in [text.text for text in svg.iterfind(".//{*}text")]
    assert {node.tag.split("}")[1] for node in svg.iter()} == {
        "svg",
        "style",
        "rect",
        "circle",
        "path",
        "text",
    }
    assert len(svg.findall("{*}svg/*[@opacity]")) == 40


def test_csv_has_the_coordinates_and_no_formula(lab):
    end = load_awkward_labels(lab)
    lab.click("Export")
    head, *rows = csv.reader(io.StringIO(lab.download("CSV").decode("utf-8-sig")))
    assert head == ["x", "y", "'@" + MARKUP, "row"]
    np.testing.assert_array_equal(np.float32([row[:2] for row in rows]), end["positions"])
    assert [row[2] for row in rows[:4]] == [MARKUP, "'=1+1", end["labels"][2], "-5"]


def test_png_is_print_size(lab):
    lab.step(25)
    lab.click("Export")
    picture = Image.open(io.BytesIO(lab.download("PNG")))
    assert (picture.size, round(picture.info["dpi"][0])) == ((2126, 1417), 300)
    blue = (
        np.abs(np.asarray(picture.convert("RGB"))[:, :1700].astype(int) - (0, 114, 178)).max(axis=2)
        < 35
    )
    assert blue.sum() > 2000


def dots_of(svg):
    dots = svg.findall("{*}svg/{*}circle[@opacity]")
    return np.array([[float(dot.get(axis)) for axis in ("cx", "cy")] for dot in dots])


def test_a_figure_has_the_chosen_size_and_title_and_its_names_are_clear_of_the_points(lab):
    lab.set(data="cells", shapes=False)
    lab.step(750)
    lab.click("Export")
    lab.field("Title").fill("Blood & <cells>")
    lab.field("Width, mm").fill("140")
    lab.page.keyboard.press("Tab")
    lab.field("Palette").select_option("safe")
    page = lab.page.context.new_page()
    page.set_content(text := lab.download("SVG").decode())
    assert page.evaluate("document.fonts.load('13px \"IBM Plex Sans\"').then((all) => all.length)")
    boxes = page.evaluate("""() => ["svg", "text", "svg svg circle"].map((kind) =>
      [...document.querySelectorAll(kind)].map((node) => {
        const { left, top, right, bottom } = node.getBoundingClientRect();
        return [left, top, right, bottom];
      }))""")
    page.close()
    (whole, *_), texts, dots = map(np.array, boxes)
    assert ElementTree.fromstring(text).get("width") == "140mm"
    assert "Blood &amp; &lt;cells&gt;" in text
    assert (len(dots), text.count("Dendritic")) == (700, 2)
    assert (texts[:, :2] >= whole[:2]).all()
    assert (texts[:, 2:] <= whole[2:]).all()
    middles = (dots[:, :2] + dots[:, 2:]) / 2
    for box in texts:
        assert not ((box[:2] < middles) & (middles < box[2:])).all(axis=1).any()
        assert ((box[:2] + 1 < texts[:, 2:]) & (texts[:, :2] + 1 < box[2:])).all(axis=1).sum() == 1


def test_a_zoomed_figure_has_every_point_that_the_screen_shows(lab):
    lab.set(data="noise", shapes=False)
    lab.step(500)
    places, box = lab.on_screen(), lab.canvas.bounding_box()
    size = np.array([box["width"], box["height"]])
    for _ in range(3):
        lab.click("Zoom in")
    seen = (abs(places - [box["x"], box["y"]] - size / 2) * 1.5**3 < size / 2).all(axis=1).sum()
    lab.click("Export")
    drawn = len(dots_of(ElementTree.fromstring(lab.download("SVG"))))
    assert 20 < seen <= drawn < min(1.5 * seen, len(places))


def run_lines(lab, library):
    exec(lab.field(f"Python, with {library}").input_value(), names := {})
    return names["Y"]


@pytest.mark.parametrize(
    "settings",
    [{}, {"dims": 3, "pca": 4, "more_perplexities": [5], "metric": "cosine", "seed": 3}],
)
def test_the_python_lines_repeat_the_run(lab, settings):
    lab.set(**settings)
    early = lab.step(12)
    lab.click("Export")
    scale = np.abs(early["positions"]).max()
    np.testing.assert_allclose(run_lines(lab, "tsnelab"), early["positions"], atol=scale / 100)
    lab.step(488)
    assert separation(run_lines(lab, "scikit-learn"), early["labels"]) > 2


def test_the_python_lines_read_the_users_file_as_they_chose(lab, tmp_path, monkeypatch):
    X, kinds = clusters(40, 3)
    name, text = "it's.csv", "a,b,c,size\n" + "".join(f"{a},{b},{c},{a * 999}\n" for a, b, c in X)
    lab.send("drop", {name: text})
    lab.field("Role of size").select_option("ignored")
    lab.sees("× 3 features")
    lab.click("Use this data")
    lab.until("el.snapshot().points === 40")
    lab.click("Export")
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(text)
    assert '"size": "ignored"' in lab.field("Python, with tsnelab").input_value()
    assert agreement(run_lines(lab, "tsnelab"), kinds) > 0.85
