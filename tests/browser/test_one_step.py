import numpy as np
from playwright.sync_api import expect

from tsnelab.methods.tsne import blackboard

TABLES = {0: "distance", 2: "conditional", 3: "p", 4: "q", 5: "spring"}
LINES = ["** 2).sum", "sigma = (low", "np.exp", "p + p.T", "1 / (1 +", "4 * (P - Q)", "springs["]


def shown(tab):
    cells = tab.page.locator(".sums button").all_inner_texts()
    return [float(text.replace("−", "-")) for text in cells]


def pairs(table):
    return np.array(table)[~np.eye(6, dtype=bool)]


def test_each_stage_shows_the_engines_numbers_and_lights_their_line(lab):
    lab.canvas.press("o")
    board = blackboard.one_step()
    for stage, line in enumerate(LINES):
        expect(lab.page.locator("#panel h2")).to_contain_text(f"{stage + 1}.")
        expect(lab.page.locator(".excerpt mark").first).to_contain_text(line)
        if name := TABLES.get(stage):
            np.testing.assert_allclose(
                shown(lab), pairs(board[name]), atol=0.0051 / (1 + 9 * bool(stage))
            )
            lab.page.locator(".sums button").nth(18).hover()
            result = lab.page.locator(".working b").last
            expect(result).to_have_text(f"{board[name][3][4]:.3g}".replace("-", "−"))
        lab.page.keyboard.press("PageDown")
    np.testing.assert_allclose(
        shown(lab), np.c_[board["force"], board["moved"]].ravel(), atol=0.0051
    )
    lab.page.locator(".transport .primary").click()
    lab.sees(f"KL {board['klAfter']:.3f}")


def test_points_move_by_pointer_and_by_key_and_the_run_is_left_alone(lab):
    before = lab.step(30)
    lab.click("One step")
    handles = lab.page.locator(".handle")
    start, unit = handles.first.bounding_box(), lab.page.locator(".grid").first.bounding_box()
    place = np.array([start["x"] + start["width"] / 2, start["y"] + start["height"] / 2])
    lab.drag(place, np.add(place, [0, 0.4 * unit["height"]]))
    handles.nth(6).press("ArrowRight")
    board = blackboard.one_step(
        [[1.5, 3.2], *blackboard.DATA[1:]], [[-1.6, 1.2], *blackboard.MAP[1:]]
    )
    lab.page.locator(".stages button").nth(4).click()
    lab.sees(f"KL {board['kl']:.3f}")
    lab.page.locator(".stages button").nth(6).click()
    lab.page.locator(".sums button").nth(2).hover()
    expect(lab.page.locator(".working")).to_contain_text("= −1.6")
    lab.click("Data")
    np.testing.assert_array_equal(lab.snapshot()["positions"], before["positions"])


def test_presenting_can_be_left_with_no_keyboard(lab):
    lab.click("One step", "Present", "This map")
    expect(lab.button("Zoom in")).to_have_count(0)
    lab.click("Stop presenting")
    expect(lab.button("Present")).to_be_visible()
