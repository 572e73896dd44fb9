import gzip
import json
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from scipy.spatial.distance import cdist
from scipy.stats import ttest_ind
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.metrics import adjusted_rand_score

from kinds_of_table import customers
from own_things import gallery_sentences
from samples import agreement
from tsnelab import InputError, datasets, make_map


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
            rows = [
                row for row, text in enumerate(texts) if re.search(rf"\b{word}s?\b", text, re.I)
            ]
            assert np.isin(rows, region.rows).mean() >= 0.4, region.name
    assert adjusted_rand_score(topics, numbers) > 0.45


def test_no_name_is_a_number_a_letter_or_a_stop_word(made):
    for region in made.regions() + made.regions(fine=True):
        words = re.split(",? ", region.name.lower())
        assert all(re.fullmatch(r"[a-z-]{2,}", word) for word in words), region.name
        assert not ENGLISH_STOP_WORDS & set(words)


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
    assert "Savers" in {text.get_text() for text in made.plot().findobj(Text)}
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


def test_a_surveys_region_shows_the_answer_that_most_of_it_gave():
    random, kinds = np.random.default_rng(0), np.arange(90) % 3
    habits = ["take a list", "walk there", "pay in cash", "bring a bag", "go alone"]
    start, answers = "When you go shopping at the weekend, do you", ["Never", "Sometimes", "Always"]
    frame = pd.DataFrame(
        {
            f"{start} {habit}?": np.take(answers, (kinds + k + (random.random(90) < 0.1)) % 3)
            for k, habit in enumerate(habits)
        }
    )
    for region in make_map(frame).regions():
        for term in region.name.split(", "):
            habit, answer = term.split(": ")
            assert (frame[f"{start} {habit}?"][region.rows] == answer).mean() > 0.5


def test_the_markers_of_texts_are_words(made):
    rows = made.regions()[0].rows
    [marker] = made.markers(rows, 1)
    word = marker.name.removesuffix("s")
    has_it = np.array(
        [bool(re.search(rf"\b{word}s?\b", text, re.I)) for text in made.labels["text"]]
    )
    sides = has_it[rows] * 1.0, np.delete(has_it, rows) * 1.0
    assert [marker.mean, marker.other_mean] == pytest.approx([side.mean() for side in sides])
    t = ttest_ind(*sides).statistic
    assert marker.effect == pytest.approx(t * np.sqrt(sum(1 / len(side) for side in sides)))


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
