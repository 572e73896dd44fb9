"""`tsnelab.show` in a real JupyterLab."""

import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

import tsnelab
from harness import ROOT

CELLS = [
    """import numpy as np, pandas as pd, tsnelab.datasets
data = tsnelab.datasets.load("genes")
frame = pd.DataFrame(data.features, columns=data.feature_names)
frame["kind"] = data.annotations["cell type"]
lab = tsnelab.show(frame, speed="max", steps=400, n_jobs=2)
lab""",
    """kinds = set(frame["kind"].iloc[lab.selection])
print("got", lab.positions.shape, lab.step, kinds, list(lab.groups))
lab.select(frame["kind"] == "CD34+")""",
    """wide = np.random.default_rng(0).normal(size=(3000, 1000))
tsnelab.show(wide, np.arange(3000) % 3, speed="max", steps=260, panel="explore")""",
    """given = tsnelab.show(frame, positions=data.features[:, :2])
given""",
    """print("same", np.allclose(given.map.positions, data.features[:, :2]))""",
]
QUIET = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


@pytest.fixture
def jupyter(visitor, tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}}
    notebook["cells"] = [cell | {"source": source} for source in CELLS]
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    for plugin, values in QUIET.items():
        file = tmp_path / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    home = {"HOME": str(tmp_path), "JUPYTERLAB_SETTINGS_DIR": str(tmp_path / "settings")}
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command = [sys.executable, "-m", "jupyterlab", *flags, "--LabApp.extension_manager=readonly"]
    env = os.environ | home | {"PYTHONPATH": str(ROOT / "py")}
    with subprocess.Popen(
        command, cwd=tmp_path, env=env, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            pattern = r"(http://127\.0\.0\.1:[1-9]\d*)/lab(\?token=\w+)"
            yield next(filter(None, (re.search(pattern, line) for line in server.stderr))).groups()
        finally:
            for context in visitor.contexts:
                context.close()  # Before its server goes, as it keeps asking.
            server.terminate()
            server.communicate()


def test_a_cell_shows_the_lab_and_python_gets_its_map_and_selection(visitor, jupyter):
    origin, token = jupyter
    visitor.origins.append(origin)
    page = visitor.new_page(size=(1400, 1000))
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{origin}/lab/tree/a.ipynb{token}")
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)

    def run(index):
        cell = page.locator(".jp-CodeCell").nth(index)
        cell.locator(".jp-InputArea .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        return cell

    def button(cell, name):
        return cell.get_by_role("button", name=name)

    first = run(0)
    expect(first.locator(".stats dd").first).to_have_text("400")
    button(first, "Explore").click()
    button(first, "CD19+ B").click()
    expect(first.locator(".features")).to_contain_text("CD79A")
    first.get_by_label("Name this group").press_sequentially("abba cells\n")
    expect(button(first, "abba cells")).to_be_visible()
    expect(page.locator(".jp-CodeCell")).to_have_count(
        len(CELLS)
    )  # To JupyterLab, a and b add cells.
    expect(run(1)).to_contain_text("got (700, 2) 400 {'CD19+ B'} ['abba cells']")
    expect(first).to_contain_text("13 selected")

    # Its features stay in the kernel, and a part of them is too large for one message.
    second = run(2)
    expect(second.locator(".stats dd").first).to_have_text("260")
    second.locator(".legend button").first.click()
    button(second, "Map it alone").click()
    expect(second.locator("#summary")).to_contain_text("A map of 1,000 points at step 260")
    expect(second.get_by_role("option", name="column 1000", exact=True)).to_be_attached()
    expect(run(3).locator("#summary")).to_contain_text("A map of 700 points, made elsewhere")
    expect(run(4).locator(".jp-OutputArea")).to_contain_text("same True")
    assert not any("pyodide" in url for url in requests)

    page.keyboard.press("Control+s")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    page.reload()
    expect(page.locator(".jp-CodeCell .stats dd").first).to_have_text("400", timeout=90_000)


def test_a_lab_adds_little_to_a_saved_notebook():
    state = tsnelab.show(np.eye(5)).get_state()
    assert len(json.dumps(state, default=str)) < 5000
