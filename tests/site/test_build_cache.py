"""The build makes a step again when its inputs change, and only then."""

import pytest

from sitebuild import engine, recordings, tools


@pytest.fixture
def step(tmp_path, monkeypatch):
    """A cached step that copies a number, and fails on anything else."""
    monkeypatch.setattr(tools, "CACHE", tmp_path / "cache")
    source = tmp_path / "source"

    def run(text):
        def make(out):
            run.made.append(text)
            (out / "copy").write_text(str(int(text)))

        source.write_text(text)
        return (tools.cached("step", [source], make) / "copy").read_text()

    run.made = []
    return run


def test_a_step_follows_its_inputs(step):
    assert [step(text) for text in "1121"] == list("1121")
    assert step.made == list("121")


def test_a_step_that_fails_leaves_the_last_good_result(step):
    step("1")
    with pytest.raises(ValueError, match="oops"):
        step("oops")
    assert (tools.last_cached("step") / "copy").read_text() == "1"
    assert step("2") == "2"


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("methods/tsne/method.py", True),
        ("session/session.py", True),
        ("a_new_module.py", True),
        ("tables/__init__.py", False),
        ("course/__init__.py", False),
        ("estimator/__init__.py", False),
        ("messages/tables.py", False),
    ],
)
def test_recordings_depend_on_the_python_that_they_can_run(file, matters):
    sources = engine.sources()
    edited = sources | {file: b"edited = True"}
    assert (recordings.recorders_python(edited) != recordings.recorders_python(sources)) == matters


def test_recordings_depend_on_the_javascript_that_they_can_run(tmp_path):
    (script := tmp_path / "script.js").write_text('import { used } from "./lib.js"; used();')

    def key(used, unused, comment):
        (tmp_path / "lib.js").write_text(
            f"""// {comment}
            export const used = () => console.log({used});
            export const unused = () => console.log({unused});"""
        )
        return tools.node("reachable-code.js", script)

    assert key(1, 1, "old") == key(1, 2, "new") != key(2, 1, "old")
