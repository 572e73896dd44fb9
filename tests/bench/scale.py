from .memory import heap_mb, open_with_probe
from .report import row, target

REAL_DATA = {"perplexity": 30, "exaggeration": 12, "exaggeration_steps": 250, "init": "pca"}
TIMED = """async ([settings, steps]) => {
  const began = performance.now();
  await el.set(settings);
  const ready = performance.now();
  await el.step(steps);
  return [(ready - began) / 1000, (performance.now() - ready) / steps];
}"""


def large(visitor):
    """four blobs in 50 dimensions, perplexity 30, 750 steps"""
    step_ms = {}
    for points in (5_000, 50_000):
        tab = open_with_probe(visitor)
        settings = {"points": points, "dimensions": 50, **REAL_DATA}
        setup, step_ms[points] = tab.js(TIMED, [settings, 750])
        page = tab.page.context.new_cdp_session(tab.page).send("Runtime.getHeapUsage")
        page_mb = (page["usedSize"] + page["backingStorageSize"]) / 1e6
        python_mb = heap_mb(tab)
        memory = f"Python {python_mb:.0f} MB", f"page {page_mb:.0f} MB"
        row(
            f"{points:,} points",
            f"set-up {setup:.1f} s",
            f"{step_ms[points]:.1f} ms a step",
            *memory,
        )
        tab.page.close()
    target("MB for 50,000 points", python_mb + page_mb, at_most=1000)
    target("a step at 50,000 over one at 5,000", step_ms[50_000] / step_ms[5_000], at_most=15)


def methods(visitor):
    """ms a step over 500 steps, which is what `auto` chooses by"""
    tab = visitor.open()
    tab.step(300)
    for dims, sizes in [(2, (250, 500, 1000, 2000)), (3, (500, 1000, 2000))]:
        for points in sizes:
            names = ["exact"] * (points <= 1000) + ["sparse", "barnes_hut"]
            settings = {"points": points, "dimensions": 20, "dims": dims, **REAL_DATA}
            times = {m: tab.js(TIMED, [settings | {"method": m}, 500])[1] for m in names}
            row(f"{points:,} points in {dims}D", *(f"{m} {ms:.2f}" for m, ms in times.items()))
