"""The page's side of the engine, without the page."""

import pickle

import numpy as np
import pytest

from samples import prepared
from tsnelab import TSNE, InputError, datasets
from tsnelab.analysis.quality import Yardstick
from tsnelab.session.session import Session

BLOBS = datasets.load("blobs").features


def recipe(edits=None, **settings):
    return {"maps": [{"algorithm": "tsne", "settings": settings}], "edits": edits or {}}


def call(session, op, **arguments):
    reply = session.handle(op, arguments)
    while "progress" in reply:
        reply = session.handle("resume", {})
    return reply.get("result", reply)


@pytest.fixture
def session(monkeypatch):
    monkeypatch.setattr("tsnelab.session.session.BUDGET", 0)
    session = Session()
    call(session, "load_gallery", name="blobs", options={})
    return session


def test_work_that_is_cancelled_or_fails_and_views_of_other_recipes_leave_the_run_alone(session):
    frame = call(session, "start", recipe=recipe(), step=150)["frame"]
    asked = {"map": 0, "positions": frame["maps"][0]["positions"], "step": 9, "asked": {"point": 0}}
    assert "progress" in session.handle("change", {"recipe": recipe(perplexity=5)})
    assert "progress" in session.handle("start", {"recipe": recipe(seed=2), "step": 50})
    broken = recipe({"kernel": "def kernel(d2, a):\n    return oops"})
    assert call(session, "change", recipe=broken)["error"]["line"] == 2
    seen = call(session, "view", recipe=recipe(perplexity=40), name="inspect", **asked)
    assert seen["perplexity"] == pytest.approx(40)
    last = call(session, "advance", steps=1, seconds=0)
    assert last["losses"][0] == prepared(BLOBS, steps=151).loss


@pytest.mark.parametrize("edits", [{}, {"gradient": "def gradient(a, r, z, e):\n    return a"}])
def test_many_frames_at_once_are_those_of_one_at_a_time(session, edits):
    asked = recipe(edits, method="barnes_hut", exaggeration_steps=30)
    call(session, "start", recipe=asked, step=0)
    single = [call(session, "advance", steps=1, seconds=0) for _ in range(90)]
    call(session, "start", recipe=asked, step=0)
    at_once = call(session, "advance", steps=90, seconds=60)
    for name in ("positions", "losses"):
        np.testing.assert_array_equal(at_once[name], np.concatenate([one[name] for one in single]))


def test_a_view_that_is_cut_short_goes_on_from_where_it_was(session, monkeypatch):
    def slow(space, measure=Yardstick.of):
        yield from [("stage.ranking", share) for share in (0.25, 0.5, 0.75)]
        return (yield from measure(space))

    monkeypatch.setattr(Yardstick, "of", slow)
    asked = {"recipe": recipe(), "name": "quality", "map": 0, "step": 0, "asked": {}}
    replies = [session.handle("view", asked | {"positions": BLOBS[:, :2]}) for _ in range(3)]
    assert [reply["progress"]["share"] for reply in replies] == [0.25, 0.5, 0.75]


@pytest.mark.parametrize(
    ("edited", "method"), [("barnes_hut", "barnes_hut"), ("repulsion", "sparse")]
)
def test_a_run_is_named_by_the_push_that_it_sums(session, edited, method):
    edits = {edited: "def repulsion(y, w, theta=0):\n    return 0 * y, 1.0"}
    [used] = call(session, "start", recipe=recipe(edits, method="barnes_hut"), step=0)["used"]
    assert used["method"] == method
    assert used["code"].keys() & {"barnes_hut", "repulsion"} == {edited}


def test_an_error_has_a_code_and_values_beside_its_english(session):
    with pytest.raises(InputError, match="angle must be a number from 0 to 1; got 2") as caught:
        TSNE(angle=2).fit(BLOBS)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.values["name"], str(error)) == (
        "value.not_a_number",
        "angle",
        str(caught.value),
    )
    call(session, "load_own", features={"values": np.ones(20), "dims": 2})
    said = call(session, "start", recipe=recipe(), step=0)["error"]["message"]
    assert (said["code"], said["text"][:18]) == ("data.all_equal", "All rows are equal")
