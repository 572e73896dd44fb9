"""What is mapped, what colours it and what is doubted, on tables that no rule was written for."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets as toys

from kinds_of_table import ROWS, clusters, named, words
from tsnelab import read_table
from tsnelab.arrays import finish
from tsnelab.session.importer import Importer
from tsnelab.tables.folders import picture_columns

RANDOM = np.random.default_rng(0)
NOISE = pd.DataFrame(RANDOM.normal(size=(ROWS, 4)) * [1, 30, 0.2, 5], columns=words(4))
FLAG = RANDOM.integers(2, size=ROWS)


@pytest.fixture
def read(tmp_path):
    def read(frame, header=True, **options):
        frame.to_csv(tmp_path / "a.csv", index=False, header=header)
        return read_table(tmp_path / "a.csv", **{"prepare": "auto", "missing": "auto"} | options)

    return read


def preview_of(frame):
    file = {"name": "a.csv", "content": frame.to_csv(index=False).encode()}
    return finish(Importer().read([file], {"prepare": "auto"}))


def color_of(table):
    return table.column_with_role("class")["name"]


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("values", [(0, 1), (2, 4), (-0.04, 0.05), ("stayed", "left")])
def test_an_outcome_places_no_points_whatever_its_name_and_place(read, place, values):
    frame = NOISE.copy()
    frame.insert(place, "quux", np.array(values)[FLAG])
    table = read(frame)
    assert (table.feature_names, color_of(table)) == (list(NOISE), "quux")


def test_with_no_header_ids_are_set_aside_and_the_last_column_colours(read):
    ids = RANDOM.integers(10**5, 10**7, ROWS)
    ids[5] = ids[4]
    frame = pd.DataFrame(np.c_[ids, RANDOM.integers(1, 11, (ROWS, 7)), 2 + 2 * FLAG])
    table = read(frame, header=False)
    assert (table.features.shape[1], color_of(table)) == (7, "column 9")
    values, classes = clusters(6)
    assert color_of(read(pd.DataFrame(np.c_[FLAG, values, classes]), header=False)) == "column 8"


def test_a_number_beside_a_series_is_a_label(read):
    frame = named(clusters(40)[0] / 100, "nm").assign(wetness=RANDOM.normal(12, 3, ROWS))
    table = read(frame)
    assert (table.features.shape[1], color_of(table)) == (40, "wetness")


def test_names_alone_set_no_measurement_aside_and_turn_no_table(read):
    frame = NOISE.set_axis(["sleep_quality", "distance_to_target", "group_size", "age"], axis=1)
    assert read(frame).feature_names == list(frame)
    pumps = named(clusters(12)[0] + 50, "sample_")
    pumps.insert(0, "name", [f"pump {row}" for row in range(ROWS)])
    assert read(pumps).features.shape == (ROWS, 12)


@pytest.mark.parametrize("load", [toys.load_iris, toys.load_wine, toys.load_breast_cancer])
def test_measurements_are_prepared_alike_under_other_names_or_with_one_more(read, load):
    frame = load(as_frame=True).data
    features = read(frame).features
    for names in (words(frame.shape[1]), [f"x{j}" for j in range(frame.shape[1])]):
        assert np.array_equal(read(frame.set_axis(names, axis=1)).features, features)
    more = frame.assign(another=RANDOM.permutation(frame.iloc[:, 1]))
    assert read(more).features[:, :-1] == pytest.approx(features)


@pytest.mark.parametrize("width", [100, 640, 768])
def test_vectors_of_any_width_get_unit_length(read, width):
    features = read(named(RANDOM.normal(size=(60, width)), "d")).features
    assert np.linalg.norm(features, axis=1) == pytest.approx(1)


def test_sales_are_not_genes(read):
    sales = RANDOM.poisson(RANDOM.uniform(100, 400, 200), (ROWS, 200))
    assert "counts" not in " ".join(read(pd.DataFrame(sales, columns=words(200))).notes)


@pytest.mark.parametrize(
    "template",
    [
        "I would not buy number {} of these things again",
        "{}번 상품은 배송이 빨라요",
        "这个第{}号商品的质量非常好我很喜欢",
        "A greeting that every message has, and that goes on and on. " * 12 + "It is about {}.",
    ],
)
def test_prose_is_mapped_beside_a_few_numbers(template):
    preview = preview_of(NOISE.assign(said=[template.format(row) for row in range(ROWS)]))
    assert preview["text"] == "said"


def test_peoples_names_and_texts_beside_vectors_are_not_mapped():
    people = [
        f"{a.title()} {b.title()} Jr" for a, b in zip(words(ROWS), words(ROWS)[::-1], strict=False)
    ]
    assert preview_of(NOISE.assign(who=people))["text"] == ""
    sentences = [f"I would not buy number {row} of these things again" for row in range(ROWS)]
    assert preview_of(named(clusters(16)[0], "v").assign(said=sentences))["text"] == ""


def test_a_class_that_skipped_most_questions_stays(read):
    frame = named(clusters(7)[0], "q").assign(who=["child"] * 30 + ["adult"] * (ROWS - 30))
    frame.iloc[:30, :4] = None
    assert len(read(frame).features) == ROWS
    [doubt] = read(frame, missing="drop").doubts
    assert (doubt.message.code, doubt.remedy) == ("doubt.lost_class", {"missing": "fill"})


def drifting():
    drift = np.sort(RANDOM.normal(size=ROWS)) * 0.2 + np.linspace(0, 9, ROWS)
    return NOISE.assign(up=drift + RANDOM.normal(0, 0.2, ROWS), down=RANDOM.normal(-drift, 0.2))


@pytest.mark.parametrize(
    ("frame", "options", "code"),
    [
        (NOISE, {"prepare": "none"}, "table.dominant"),
        (NOISE.assign(flag=FLAG), {"roles": {"flag": "feature"}}, "doubt.yes_or_no"),
        (drifting(), {}, "doubt.row_order"),
    ],
)
def test_a_map_that_one_thing_makes_is_doubted_and_the_remedy_mends_it(read, frame, options, code):
    [doubt] = read(frame, **options).doubts
    assert doubt.message.code == code
    assert read(frame, **options | doubt.remedy).doubts == []


def test_a_table_with_one_rating_in_each_row_is_to_be_pivoted(read):
    pairs = RANDOM.permutation(np.indices((30, 20)).reshape(2, -1).T)[:ROWS]
    frame = pd.DataFrame(pairs, columns=["userId", "itemId"]).assign(
        stars=1 + np.arange(ROWS) % 9 / 2
    )
    assert "Pivot the table" in str(read(frame).doubts[0])


def test_the_inner_folders_colour_a_map_of_pictures():
    paths = [
        (a, b, f"{k}.png") for a in ("train", "test") for b in ("cat", "dog") for k in range(3)
    ]
    roles = {column["name"]: column.get("role") for column in picture_columns(paths)}
    assert roles == {"folder": None, "subfolder": "class", "file": None}


def test_a_cofactor_fits_the_noise_round_zero(read):
    channels = ["CD3", "CD4", "CD8", "CD14", "CD19", "FSC-A", "SSC-A"]
    values = RANDOM.normal(0, 3000, (ROWS, 7)) + 2e5 * RANDOM.integers(2, size=(ROWS, 7))
    features = read(pd.DataFrame(values, columns=channels)).features
    assert features[values[:, :5] < 1e5].std() < 1
