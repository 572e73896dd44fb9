import gzip
import json

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

from kinds_of_table import customers
from own_things import gallery_sentences
from samples import agreement
from tsnelab import InputError, datasets, make_map
from tsnelab.words import words_in


@pytest.fixture(scope="module")
def made():
    texts, _, vectors = gallery_sentences()
    return make_map(vectors, {"text": texts})


def test_regions_of_texts_are_their_topics_and_are_named_by_their_own_words(made):
    texts, topics, _ = gallery_sentences()
    numbers = np.empty(len(texts), int)
    for number, region in enumerate(made.regions()):
        numbers[region.rows] = number
        for word in region.name.split(", "):
            rows = [row for row, text in enumerate(texts) if word in words_in(text)]
            assert np.isin(rows, region.rows).mean() >= 0.4, region.name
    assert adjusted_rand_score(topics, numbers) > 0.45


def test_each_fine_region_lies_in_one_coarse_one(made):
    coarse, fine = made.regions(), made.regions(fine=True)
    assert len(fine) > 2 * len(coarse)
    for part in fine:
        assert any(np.isin(part.rows, region.rows).all() for region in coarse)


def test_a_regions_typical_row_is_nearest_to_its_mean(made):
    vectors = gallery_sentences()[2]
    for region in made.regions() + made.regions(fine=True):
        gaps = cdist(vectors[region.rows], [vectors[region.rows].mean(axis=0)])[:, 0]
        assert gaps[region.rows == region.typical] == pytest.approx(gaps.min(), abs=1e-3)


def test_a_new_name_is_in_all_that_the_map_gives(tmp_path):
    made = make_map(customers().table[:80], steps=100, color="region")
    first, second, *_ = (region.name for region in made.regions())
    with pytest.raises(InputError, match="no region 'nope'"):
        made.rename({first: "Lost", "nope": "Other"})
    made.rename({first: "Savers", second: first})
    assert [region.name for region in made.regions()[:2]] == ["Savers", first]
    assert "Savers" in set(made.to_frame()["region"])
    assert "Savers" in {text.get_text() for text in made.plot().texts}
    made.save(path := tmp_path / "a.tsne")
    header = json.loads(gzip.decompress(path.read_bytes()).partition(b"\n")[0])
    stored = header["result"]["scenes"][0]["regions"][0]
    assert stored["names"][0] == "Savers"
    assert stored["typical"] == [region.typical for region in made.regions()]


def test_one_continent_still_has_regions_named_by_features():
    columns = np.random.default_rng(0).uniform(size=(600, 2))
    frame = pd.DataFrame(columns, columns=["height", "income"])
    names = [region.name for region in make_map(frame, perplexity=60).regions()]
    assert len(names) > 4
    assert any("height ↑" in name for name in names)


@pytest.mark.parametrize(("ending", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_figure_is_saved_as_its_ending_says(made, ending, start, tmp_path):
    made.save(path := tmp_path / f"map.{ending}", title="$5 or $6 <b>")
    assert path.read_bytes().startswith(start)


def test_a_plot_has_every_point_and_every_regions_name(made, tmp_path):
    ax = made.plot()
    np.testing.assert_array_equal(ax.collections[0].get_offsets(), made.positions)
    written = {text.get_text().replace("\n", " ") for text in ax.texts}
    assert {region.name for region in made.regions()} <= written
    made.save(tmp_path / "map.png")
    assert Image.open(tmp_path / "map.png").size == (1600, 1200)


def test_a_networks_classes_part_from_layer_to_layer_and_over_training():
    data = datasets.load("network")
    layers = {name: data.layer(k + 1) for k, name in enumerate(data.layers)}
    [classes] = data.annotations.values()
    shares = [
        agreement(make_map(layers, layer=k + 1, steps=400).positions, classes, 10)
        for k in range(len(layers))
    ]
    assert shares[3] > shares[0] + 0.1
    assert shares[4] + 0.1 < shares[-1]
