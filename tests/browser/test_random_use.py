"""Hundreds of random actions through the real controls. After each, the page's numbers must be
those that scikit-learn and plain NumPy give for the map on screen.

The test keeps its own account of what made each step, and never asks the page.
"""

import random
import re
from functools import cache

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import squareform
from scipy.special import kl_div
from sklearn.manifold import trustworthiness
from sklearn.manifold._t_sne import _joint_probabilities

from samples import distances, kl, q_matrix
from tsnelab import datasets

ACTIONS = 100
VIEWS = {"inspect": "1", "springs": "2", "matrices": "3", "trust": "7"}
EDITS = {0.5: "return (1 + 2 * d2) ** -0.5", 2: "return (1 + d2 / 2) ** -2"}
"""Each is the kernel of a tail weight."""


@cache
def truth(points, perplexity):
    X = datasets.load("blobs", points=points).features
    return X, squareform(_joint_probabilities(distances(X) ** 2, perplexity, 0))


class User:
    def __init__(self, tab, seed):
        self.tab, self.random = tab, random.Random(seed)
        self.points, self.point, self.view = 80, 0, "inspect"
        self.recipes = {0: {"perplexity": 15, "gaussian": False, "edit": None}}
        """By the step from which each holds."""
        self.step = 0

    @property
    def recipe(self):
        return self.recipes[max(step for step in self.recipes if step <= self.step)]

    def change(self, **changes):
        """A change in the past replaces all that came after it."""
        if self.recipe | changes != self.recipe:
            self.branch(self.recipe | changes)

    def branch(self, recipe):
        self.recipes = {s: r for s, r in self.recipes.items() if s < self.step} | {
            self.step: recipe
        }

    def restart(self):
        self.recipes = {0: self.recipe}

    def press(self, key):
        self.tab.canvas.press(key)

    def slide(self):
        perplexity = self.random.choice([5, 15, 22, 30])
        self.tab.slider().fill(str(perplexity))
        self.change(perplexity=perplexity)

    def swap_kernel(self):
        self.press("k")
        self.change(gaussian=not self.recipe["gaussian"])

    def edit(self):
        tail = self.random.choice([*EDITS, None, "broken"])
        self.press("9")
        self.tab.page.get_by_role("button", name=re.compile(r"^Kernel\*?$")).click()
        if tail is None and self.recipe["edit"]:
            self.tab.click("Stop")
        elif tail:
            self.tab.edit(EDITS.get(tail, "return oops"))
        if tail == "broken":
            self.tab.sees("NameError")
        else:
            self.change(edit=tail)
        self.press(VIEWS[self.view])

    def rewind(self):
        if not self.tab.slider("Timeline").count():  # One frame has nothing to rewind.
            self.tab.click("Step")
        self.tab.slider("Timeline").fill(str(self.random.randint(0, self.step + 30)))

    def step_on(self):
        for _ in range(self.random.randint(1, 3)):
            self.tab.click("Step")

    def run(self):
        self.tab.click("Run")
        self.tab.until(f"el.snapshot().step > {self.step + self.random.randint(0, 40)}")

    def reset(self):
        self.tab.click("Reset")
        self.restart()

    def new_seed(self):
        self.press("n")
        self.restart()

    def new_data(self):
        self.press(VIEWS[self.view])
        points = self.random.choice([n for n in (40, 60, 80) if n != self.points])
        self.tab.slider("Points").fill(str(points))
        self.tab.until(f"el.snapshot().points === {points}")
        self.press(VIEWS[self.view])
        self.points, self.point = points, 0
        self.restart()

    def other_view(self):
        self.view = self.random.choice([view for view in VIEWS if view != self.view])
        self.press(VIEWS[self.view])

    def other_point(self):
        if self.view in ("inspect", "springs"):
            self.tab.click("Next point")
            self.point = (self.point + 1) % self.points

    def knock(self):
        if self.view == "springs":
            self.tab.click("Knock it away")
            self.branch(self.recipe)

    def act(self):
        often = [self.slide, self.rewind, self.step_on, self.run, self.other_view]
        seldom = [self.swap_kernel, self.edit, self.other_point, self.knock]
        action = self.random.choice(
            often * 4 + seldom * 2 + [self.reset, self.new_seed, self.new_data]
        )
        action()
        # Waits for the map to take the request up, and then stops it wherever it has got to.
        self.tab.js("el.set({}).then(() => el.step(0))")
        expect(self.tab.page.locator("#panel")).to_have_attribute("aria-busy", "false")
        self.step = self.tab.snapshot()["step"]
        return action.__name__

    def check(self):
        tab, recipe, i = self.tab, self.recipe, self.point
        state = tab.snapshot()
        Y, (X, P) = state["positions"], truth(self.points, recipe["perplexity"])
        tail = recipe["edit"] or (np.inf if recipe["gaussian"] else 1)
        Q = q_matrix(Y, tail)
        assert tab.figure("KL") == pytest.approx(kl(P, Y, tail), abs=1e-3)
        expect(tab.slider()).to_have_value(str(recipe["perplexity"]))
        assert tab.button("Undo: Edited: Kernel").count() == bool(recipe["edit"])
        if self.view == "matrices":
            assert tab.figure("P covered by Q") == pytest.approx(
                100 * np.minimum(P, Q).sum(), abs=0.06
            )
        elif self.view == "trust":
            assert tab.figure("Trustworthiness") == pytest.approx(
                trustworthiness(X, Y, n_neighbors=10), abs=2e-3
            )
        elif self.view == "inspect":
            costs = kl_div(P, Q).sum(axis=1)
            assert tab.figure("Effective neighbours") == recipe["perplexity"]
            assert tab.figure("Share of KL") == pytest.approx(
                100 * costs[i] / costs.sum(), rel=0.06
            )
        else:
            settings = state["settings"]
            factor = settings["exaggeration"] if self.step < settings["exaggeration_steps"] else 1
            springs = 4 * (factor * P[i] - Q[i]) / (1 + distances(Y)[i] ** 2 / tail)
            forces = springs[:, None] * (Y - Y[i])
            cells = tab.page.get_by_role("row", name="Their sum").locator("td")
            expect(cells).to_have_count(2)
            shown = np.array(cells.all_inner_texts(), float)
            np.testing.assert_allclose(
                shown, forces.sum(axis=0), rtol=0.01, atol=5e-3 * np.abs(forces).sum()
            )


@pytest.mark.parametrize("seed", [1, 2])
def test_the_numbers_are_always_those_of_the_map_on_screen(lab, seed):
    lab.set(speed=8)
    user, done = User(lab, seed), []
    user.press(VIEWS[user.view])
    for _ in range(ACTIONS):
        done.append(user.act())
        print(done[-1], user.step, user.recipe, user.view)  # Shown if it fails.
        user.check()
    assert {"edit", "rewind", "slide", "reset"} <= set(done)
