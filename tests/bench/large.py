import io
from functools import cache

import numpy as np
from sklearn.decomposition import PCA

from tsnelab import datasets

from . import fashion
from .fits import STEPS, kept, medians
from .memory import heap_mb, open_with_probe
from .native import native
from .release_3 import visitor_beside
from .report import row, target

INTELEX, SLOWER = "scikit-learn-intelex", ("openTSNE", "scikit-learn")
FROM_THE_FILE = f"""async () => {{
  const file = new File([await (await fetch("/fashion.npy")).blob()], "fashion.npy");
  const [began, times] = [performance.now(), []];
  const note = () => times.push((performance.now() - began) / 1000);
  const watch = new MutationObserver(() => {{
    if (!times.length && el.shadowRoot.querySelector(".sketch")) note();
  }});
  watch.observe(el.shadowRoot, {{ childList: true, subtree: true }});
  let longest = 0;
  new PerformanceObserver((list) => {{
    for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
  }}).observe({{ type: "longtask" }});
  await el.load([file]);
  note();
  await el.step({STEPS});
  note();
  return [...times, longest];
}}"""


@cache
def intelex_on_fashion():
    return native(INTELEX, fashion.pixels())


@cache
def reduced():
    return PCA(50, random_state=0).fit_transform(fashion.pixels().astype(np.float32))


def shown(name, X, seconds, Y):
    if Y is None:
        row(name, f"over {seconds:.2f} s", "stopped")
        return None
    row(name, f"{seconds:.2f} s", f"{(share := kept(X, Y)):.1f}% kept")
    return share


def from_the_file(visitor):
    """Seconds to the first picture, step 0 and the end; the longest task; megabytes; the map."""
    np.save(file := io.BytesIO(), fashion.pixels())
    visitor.host.pages["/fashion.npy"] = file.getvalue()
    tab = open_with_probe(visitor)
    times = tab.js(FROM_THE_FILE)
    usage = tab.page.context.new_cdp_session(tab.page).send("Runtime.getHeapUsage")
    megabytes = heap_mb(tab) + (usage["usedSize"] + usage["backingStorageSize"]) / 1e6
    Y = tab.snapshot()["positions"]
    tab.page.context.close()
    return *times, megabytes, Y


def page(visitor):
    """70,000 Fashion-MNIST from raw pixels to step 750, PCA to 50 included; medians of 3"""
    with visitor_beside(visitor) as earlier:
        rounds = [(from_the_file(earlier), from_the_file(visitor)) for _ in range(3)]
    before, now = (
        np.median([run[:-1] for run in runs], axis=0) for runs in zip(*rounds, strict=True)
    )
    row("", "first picture", "step 0", "step 750", "longest task")
    for name, (*seconds, longest, _) in {"release 3": before, "now": now}.items():
        row(name, *(f"{each:.1f} s" for each in seconds), f"{longest:.0f} ms")
    target("first picture, over release 3's time", now[0] / before[0], at_most=0.5)
    mine, megabytes, Y = now[2], now[4], rounds[-1][1][-1]
    ours = shown("t-SNE Lab, the page", reduced(), mine, Y)
    theirs = shown(f"{INTELEX}, one thread", reduced(), *intelex_on_fashion())
    target("times faster", intelex_on_fashion()[0] / mine, at_least=3)
    target("points of neighbours kept, over its", ours - theirs, at_least=-1)
    target("MB of Python's heap and the page's", megabytes, at_most=1500)


def judge(X, results):
    shares = {name: shown(name, X, *result) for name, result in results.items()}
    best = min((INTELEX, *SLOWER), key=lambda name: (results[name][0], shares[name] is None))
    target(f"times faster than {best}", results[best][0] / results["tsnelab"][0], at_least=2.5)
    target("points of neighbours kept, over its", shares["tsnelab"] - shares[best], at_least=-1)


def library_digits(_):
    """the library and native peers on the digits, one thread, 750 steps; medians of 3"""
    X, names = datasets.load("digits").features, ("tsnelab", INTELEX, *SLOWER)
    judge(X, medians({name: lambda name=name: native(name, X) for name in names}))


def library_fashion(_):
    """the same on the 70,000, PCA included. A peer is stopped once it can't be the fastest"""
    X = fashion.pixels()
    ours = medians(
        {threads: lambda threads=threads: native("tsnelab", X, threads) for threads in (1, 2)}
    )
    results = {"tsnelab": ours[1], INTELEX: intelex_on_fashion()}
    for name in SLOWER:
        results[name] = native(name, X, patience=results[INTELEX][0])
    judge(reduced(), results)
    row(
        "tsnelab, two threads",
        f"{ours[2][0]:.2f} s",
        f"same map: {np.array_equal(ours[1][1], ours[2][1])}",
    )
    target("two threads over one", ours[1][0] / ours[2][0], at_least=1.6)
