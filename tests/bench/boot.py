import json
from statistics import median

from driver import Tab
from harness import ROOT, SUB_PATH, Host
from sitebuild import runtime

from .fits import IDLE_MS
from .report import row, target

STOCK_WORKER = """
import { loadPyodide } from "%spyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(%s.map((path) => new URL(path, location).href));
pyodide.runPython("import numpy, micropip");
postMessage("live");
"""
STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
window.live = new Promise((resolve) => {
  new Worker("/stock.js", { type: "module" }).onmessage = () => resolve(performance.now());
});</script>"""


def visit(visitor, address):
    """In a window that has been open a while, as a new one is busy with Chromium's own pages."""
    page = visitor.new_page()
    page.wait_for_timeout(IDLE_MS)
    page.goto(address)
    return page


def boot(visitor):
    """from opening the page to a live engine, with an empty cache; medians of 5, taken in turn"""
    times = {"t-SNE Lab": [], "stock Pyodide, NumPy and micropip": []}
    ours, theirs = times.values()
    with Host(ROOT / "node_modules" / "pyodide") as stock:
        wheels = {f"/{w.name}": w.read_bytes() for w in runtime.stock_wheels().iterdir()}
        worker = STOCK_WORKER % (SUB_PATH, json.dumps(list(wheels)))
        stock.pages |= {"/stock.html": STOCK_PAGE, "/stock.js": worker, **wheels}
        visitor.origins.append(stock.origin)
        for _ in range(5):
            visitor.host.requests.clear()
            tab = Tab(visit(visitor, visitor.host.url))
            ours.append(tab.js("el.ready.then(() => performance.now())"))
            tab.page.context.close()
            page = visit(visitor, f"{stock.origin}/stock.html")
            theirs.append(page.evaluate("live"))
            page.context.close()
    for name, values in times.items():
        row(name, f"{median(values) / 1000:.2f} s")
    target("share of stock's time", median(ours) / median(theirs), at_most=0.45)
    target("MB downloaded, gzipped", visitor.host.gzipped_bytes() / 1e6, at_most=6.9)
