import io

import numpy as np
from sklearn.decomposition import PCA

from tsnelab import datasets

from .report import row, target

TIMED = """async (address) => {
  const file = new File([await (await fetch(address)).blob()], "table.csv");
  let longest = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
  }).observe({ type: "longtask" });
  const began = performance.now();
  const loading = el.load([file]);
  while (el.snapshot().settings.data !== "own") await new Promise(requestAnimationFrame);
  const read = performance.now();
  await loading;
  return [(read - began) / 1000, (performance.now() - began) / 1000, longest];
}"""


def shifted_digits():
    """100,000 rows with the shape of real data: each MNIST digit in 20 places, after PCA."""
    pictures = datasets.load("mnist").features.reshape(-1, 28, 28)
    shifts = [(down, across) for down in range(-2, 2) for across in range(-2, 3)]
    rows = np.concatenate([np.roll(pictures, shift, (1, 2)) for shift in shifts]).reshape(-1, 784)
    return np.random.default_rng(0).permutation(PCA(50, random_state=0).fit_transform(rows / 255))


def large_tables():
    noise = np.random.default_rng(0).normal(size=(100_000, 50))
    return {"digits": shifted_digits(), "noise": noise}


def csv(visitor):
    """a CSV of 50 columns, from the file to its table, and on to the map's first frame"""
    for name, values in large_tables().items():
        times = {}
        for rows in (10_000, 100_000):
            np.savetxt(text := io.StringIO(), values[:rows], "%.6f", ",")
            visitor.host.pages["/table.csv"] = text.getvalue()
            tab = visitor.open()
            read, ready, longest = times[rows] = tab.js(TIMED, "/table.csv")
            cells = f"read {read:.2f} s", f"ready {ready:.2f} s", f"longest task {longest:.0f} ms"
            row(f"{name}, {rows:,} rows", *cells)
            tab.page.close()
        small, large = times.values()
        target("seconds until 10,000 rows are ready", small[1], at_most=3)
        target("ten times the rows: reading", large[0] / small[0], at_most=12)
        target("ten times the rows: until ready", large[1] / small[1], at_most=12)


def wide(visitor):
    """a CSV of 200 rows and 50,000 columns, from the file to its table, and on through PCA"""
    np.savetxt(
        text := io.StringIO(), np.random.default_rng(0).normal(size=(200, 50_000)), "%.3f", ","
    )
    visitor.host.pages["/table.csv"] = text.getvalue()
    read, ready, longest = visitor.open().js(TIMED, "/table.csv")
    row(
        "200 × 50,000",
        f"read {read:.1f} s",
        f"ready {ready:.1f} s",
        f"longest task {longest:.0f} ms",
    )
