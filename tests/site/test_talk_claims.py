"""What the talks say of each slide, on the very maps that the site ships.

tests/browser/test_slides.py checks that each number in the notes is on its slide.
"""

import json
from dataclasses import dataclass

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from harness import DIST
from samples import agreement, distances, nearest, q_matrix, separation
from sitebuild import talks
from tsnelab import __version__, datasets
from tsnelab.methods.tsne import blackboard


@dataclass
class Slide:
    stored: dict

    def __post_init__(self):
        settings = self.stored["settings"]
        sliders = {key: settings[key] for key in datasets.ENTRIES[settings["data"]].sliders}
        data = datasets.load(settings["data"], **sliders)
        self.X = data.features
        self.labels = np.array(next(iter(data.annotations.values()), []))
        self.maps = [np.reshape(each["positions"], (-1, 2)) for each in self.stored["maps"]]
        self.Y = self.maps[0]

    def answer(self, view, map=0):
        answers = self.stored["answers"][__version__]
        return next(answers[key] for key in answers if key.startswith(f"{view} {map}"))

    def scores(self, name):
        return [self.answer("scores", k)[name] for k in range(len(self.maps))]

    def purity(self, *names):
        """Of some classes' points, the share of their neighbours that are of any of those."""
        is_among = np.isin(self.labels, names)
        return is_among[nearest(self.Y, 10)[is_among]].mean()

    @property
    def listened_to(self):
        links = self.stored["used"][0]["links"]
        return np.array(links["neighbors"]), np.array(links["shares"])

    def gaps(self, Z):
        centres = [Z[self.labels == name].mean(axis=0) for name in "ABC"]
        return np.sort(distances(centres)[np.triu_indices(3, 1)])


@pytest.fixture
def slides(request):
    """Those of the scene that the test is named after."""
    place = list(talks.PLANS["course"]).index(request.function.__name__.removeprefix("test_"))
    scene = json.loads((DIST / "course.json").read_text("utf-8"))["scenes"][place]
    whole = [scene]
    for click in scene.get("clicks", []):
        whole.append(whole[-1] | click | {"settings": whole[-1]["settings"] | click["settings"]})
    return [Slide(stored) for stored in whole]


def islands(Y, gap=0.04):
    """Each point's group, with no gap inside one wider than this share of the map."""
    return fcluster(linkage(Y, "single"), gap * distances(Y).max(), "distance")


def kept(X, Y):
    return (nearest(X, 10)[:, :, None] == nearest(Y, 10)[:, None]).sum() / (10 * len(X))


def test_every_scene_is_in_the_long_talk_and_has_its_claims_tested():
    scenes = talks.SCENES.keys() - talks.STORY
    assert scenes == talks.PLANS["course"].keys()
    assert [name for name in scenes if f"test_{name}" not in globals()] == []


def test_picture(slides):
    last = slides[-1]
    assert set(last.labels[[3, *nearest(last.Y, 10)[3]]]) == {"3"}


def test_clothes(slides):
    start, end, _ = slides
    assert len(start.X) == 600
    assert agreement(start.Y, start.labels) < 0.15
    assert end.purity("boot", "sneaker", "sandal") > 0.95
    assert end.purity("trousers") > 0.85
    tops = ["shirt", "coat", "pullover"]
    assert max(map(end.purity, tops)) < 0.55 < 0.75 < end.purity(*tops)


def test_globe(slides):
    start, end = slides
    between = np.ix_(start.labels == "Oceania", start.labels == "Africa")
    shadow, true, drawn = (
        distances(Z)[between].min() / distances(Z).max() for Z in (start.Y, start.X, end.Y)
    )
    assert shadow < 0.03 < 0.15 < min(true, drawn)
    assert kept(end.X, end.Y) > 0.8


def test_one_step():
    board = blackboard.one_step()
    spring, moves = np.array(board["spring"]), np.array(board["force"])
    assert agreement(np.array(board["data"]), np.arange(6) // 3, 2) == 1
    assert agreement(np.array(board["map"]), np.arange(6) // 3, 2) < 0.5
    assert [board["conditional"][0][2], board["conditional"][2][0]] == pytest.approx(
        [0.441, 0.499], abs=5e-4
    )
    assert spring[0, 1] > 0 > spring[1, 5] == spring.min()
    assert np.linalg.norm(moves, axis=1).argmax() == 5


def test_perplexity(slides):
    low, middle, high = slides
    groups = islands(low.Y, 0.02)
    assert len(set(groups)) == 12
    assert set(groups[low.listened_to[0]]) == {groups[0]}
    assert len(set(groups[middle.listened_to[0]])) > 1
    assert set(middle.labels[middle.listened_to[0]]) == {middle.labels[0]}
    assert len(set(islands(high.Y, 0.15))) == 3
    assert agreement(high.Y, high.labels, 79) == 1


def test_sigma(slides):
    narrow, wide = (slide.answer("inspect") for slide in slides)
    labels = slides[0].labels
    spilled = [np.array(a["p"])[labels[a["neighbors"]] != labels[0]].sum() for a in (narrow, wide)]
    assert spilled[0] < 0.01 < 0.1 < spilled[1]
    assert wide["sigma"] > 3 * narrow["sigma"]


def test_matrices(slides):
    start, end = slides
    assert len(set(start.labels)) == 4
    assert q_matrix(start.Y).max() == pytest.approx(1 / (40 * 39), rel=0.2)
    assert q_matrix(end.Y)[end.labels[:, None] == end.labels].sum() > 0.95
    assert np.minimum(end.answer("matrices")["p"], end.answer("matrices")["q"]).sum() > 0.9


def test_springs(slides):
    forces = [slide.answer("springs") for slide in slides]
    left = [
        np.linalg.norm(np.add(f["pull"], f["push"])) / np.linalg.norm(f["pull"]) for f in forces
    ]
    assert max(left[0], left[2]) < 0.04 < 0.3 < left[1]
    away, back = (np.linalg.norm(slide.Y[0] - slides[0].Y[0]) for slide in slides[1:])
    assert back < 0.15 * away


def test_tail(slides):
    gaussian, student = (separation(Y, slides[0].labels) for Y in slides[0].maps)
    assert student > 1.3 * gaussian


def test_exaggeration(slides):
    start, early, end = slides
    np.testing.assert_array_equal(*start.maps)
    assert early.stored["step"] == early.stored["settings"]["exaggeration_steps"]
    plain, knotted = (separation(Y, early.labels) for Y in early.maps)
    assert knotted > 1.5 * plain
    assert separation(end.maps[1], end.labels) < knotted
    assert min(agreement(Y, end.labels) for Y in end.maps) > 0.95
    assert 0.9 < end.stored["maps"][1]["kl"] / end.stored["maps"][0]["kl"] < 1


def test_how_many(slides):
    two, five, thirty = (len(set(islands(Y))) for Y in slides[0].maps)
    assert min(two, five) > 8
    assert thirty == len(set(slides[0].labels)) == 2


def test_finished(slides):
    *early, finished = (separation(Y, slides[0].labels) for Y in slides[0].maps)
    assert min(early) > 1.5 * finished


def test_sizes(slides):
    slide = slides[0]
    true, drawn = (
        np.sqrt(Z[slide.labels == "A"].var(axis=0).sum() / Z[slide.labels == "B"].var(axis=0).sum())
        for Z in (slide.X, slide.Y)
    )
    assert [true, drawn] == pytest.approx([10, 1], rel=0.1)
    assert kept(slide.X, slide.Y) > 0.8


def test_gaps(slides):
    low, _, high = slides
    true, drawn, reached = (low.gaps(Z) for Z in (low.X, low.Y, high.Y))
    assert true[-1] / true[0] == pytest.approx(5, rel=0.1)
    assert drawn[-1] / drawn[0] < 1.15
    assert set(low.labels[low.listened_to[0]]) == {low.labels[0]}
    assert len(set(high.labels[high.listened_to[0]])) > 1
    assert reached[-1] / reached[0] > 3
    sizes = [high.Y[high.labels == name].std(axis=0).sum() for name in "ABC"]
    assert max(sizes) > 3 * min(sizes)


def test_noise(slides):
    low, _, high = slides
    assert low.X.shape[1] == 100
    assert (np.bincount(islands(low.Y, 0.02)) > 2).sum() > 24
    # The nearest point's distance over the tenth's is 0.26 for points dropped at random.
    ordered = [np.sort(distances(slide.Y), axis=1) for slide in (low, high)]
    clumped, even = (np.median(each[:, 1]) / np.median(each[:, 10]) for each in ordered)
    assert clumped < 0.18 < 0.24 < even


def test_seeds(slides):
    [slide] = slides
    for Y in slide.maps:
        assert len(set(islands(Y))) == len(set(zip(islands(Y), slide.labels, strict=True))) == 4
    assert np.abs(slide.maps[0] - slide.maps[1]).mean() > 0.2 * slide.Y.std()


def test_umap(slides):
    [slide] = slides
    tsne, umap, _ = (separation(Y, slide.labels) for Y in slide.maps)
    assert umap > 1.3 * tsne
    assert [np.argmax(slide.scores(name)) for name in ("local", "global")] == [0, 2]


def test_pull(slides):
    plain, pulled = slides
    np.testing.assert_allclose(distances(plain.maps[1]), distances(pulled.maps[1]), atol=1e-3)
    assert separation(pulled.Y, pulled.labels) > 1.3 * separation(plain.Y, plain.labels)
    local, umaps = pulled.scores("local")
    assert local == pytest.approx(umaps, abs=0.04)
    assert local < plain.scores("local")[0] - 0.05


def test_circle(slides):
    random, informed = slides
    assert min(len(set(islands(Y))) for Y in random.maps) > 1
    assert [len(set(islands(Y))) for Y in informed.maps] == [1, 1]
    assert min(np.divide(informed.scores("global"), random.scores("global"))) > 2


def test_sentences(slides):
    columns = slides[0].stored["about"]["columns"]
    [topics] = (column["values"] for column in columns if column["name"] == "topic")
    assert agreement(slides[0].Y, topics) > 0.85


def test_network(slides):
    pixels, last, untrained, trained = (agreement(each.Y, each.labels, 10) for each in slides)
    assert untrained + 0.1 < pixels < min(last, trained) - 0.1


def test_closing(slides):
    assert agreement(slides[0].Y, slides[0].labels) > 0.95
