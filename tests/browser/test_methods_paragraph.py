"""The methods paragraph tells of the code that ran."""

import pytest

TREE = {"method": "barnes_hut"}


@pytest.mark.parametrize(
    ("settings", "trees"),
    [
        (TREE, ["dual"]),
        (TREE | {"dims": 3}, ["single"]),
        (TREE | {"tail": 2}, ["single"]),
        ({}, []),
    ],
)
def test_it_names_the_tree_that_ran(lab, settings, trees):
    lab.set(**settings)
    lab.step(3)
    lab.click("Export")
    paragraph = lab.field("Methods paragraph").input_value()
    assert [tree for tree in ("single", "dual") if f"{tree} tree" in paragraph] == trees
    assert ("θ" in paragraph) == bool(trees)
