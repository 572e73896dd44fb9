"""A map as a figure of matplotlib's."""

from itertools import combinations

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, pyplot
from PIL import Image
from scipy.spatial import KDTree

from own_things import gallery_sentences
from samples import clusters
from tsnelab import make_map


@pytest.fixture(scope="module")
def made():
    texts, _, vectors = gallery_sentences()
    return make_map(vectors, {"text": texts})


@pytest.fixture(autouse=True)
def _closed_figures():
    yield
    pyplot.close("all")


@pytest.mark.parametrize(("ending", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_figure_is_saved_as_its_ending_says(made, ending, start, tmp_path):
    made.save(path := tmp_path / f"map.{ending}", title="$5 or $6 <b>")
    assert path.read_bytes().startswith(start)


def test_each_name_is_by_its_own_points_and_nothing_else_is_written(made, tmp_path):
    ax, regions = made.plot(), made.regions()
    np.testing.assert_array_equal(ax.collections[0].get_offsets(), made.positions)
    assert [text.get_text().replace("\n", " ") for text in ax.texts] == [r.name for r in regions]
    for text, region in zip(ax.texts, regions, strict=True):
        _, nearest = KDTree(made.positions).query(text.get_position(), 3)
        assert np.isin(nearest, region.rows).any(), region.name
    boxes = [text.get_window_extent() for text in ax.texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    made.save(tmp_path / "map.png")
    assert Image.open(tmp_path / "map.png").size == (1600, 1200)


def test_classes_that_are_mixed_have_a_key_that_hides_no_point():
    made = make_map(clusters(90, 4, count=3)[0], list("_bcde") * 18, steps=100)
    ax = made.plot()
    assert [text.get_text() for text in ax.get_legend().get_texts()] == list("_bcde")
    assert not ax.texts
    key = ax.get_legend().get_window_extent()
    assert key.count_contains(ax.transData.transform(made.positions)) == 0


def font_with(signs, path):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 800))
    pen.lineTo((800, 0))
    pen.closePath()
    builder, names = FontBuilder(1000), [".notdef", "triangle"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict.fromkeys(map(ord, signs), "triangle"))
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (800, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
    return str(path)


@pytest.mark.filterwarnings("error")
def test_a_figure_takes_an_installed_font_that_has_its_text_or_warns(made, tmp_path, monkeypatch):
    own = [entry for entry in font_manager.fontManager.ttflist if "mpl-data" in entry.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.warns(UserWarning, match=r"No installed font has .*\(图 地\)"):
        made.save(tmp_path / "boxes.png", title="地图")
    installed = [font_with("地图", tmp_path / "triangles.ttf")]
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: installed)
    ax = made.plot(title="地图")
    ax.figure.canvas.draw()  # matplotlib would warn of a missing glyph.
    assert ax.get_title("left") == "地图"
