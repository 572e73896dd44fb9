import json
import os
import time
from pathlib import Path

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.manifold._t_sne import _joint_probabilities
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import NearestNeighbors

from harness import SUB_PATH, Host
from tsnelab import datasets

from .report import row, target

STEPS = 750
IDLE_MS = 2000
"""The page rehearses a small run while it is idle, so each peer is given one too, and this long."""
PEERS = Path(__file__).with_name("node_modules")
WASM_ARRAYS = "wasmarrays.js/src/index.js"


def kept(X, Y):
    """The percentage of each point's 10 nearest neighbours that are so on the map too."""
    rows = slice(None, None, -(-len(X) // 5000))  # Of large data, 5,000 points are asked.
    a, b = (NearestNeighbors(n_neighbors=11).fit(Z).kneighbors(Z[rows])[1][:, 1:] for Z in (X, Y))
    return 100 * (a[:, :, None] == b[:, None, :]).sum() / a.size


def timed(fit):
    began = time.perf_counter()
    positions = fit()
    return time.perf_counter() - began, np.asarray(positions)


def ours(visitor, data, steps=STEPS, idle_ms=IDLE_MS, **settings):
    """From choosing the data to the last step, on the real page, painting as it goes."""
    tab, changes = visitor.open(), json.dumps({"data": data, **settings})
    tab.page.wait_for_timeout(idle_ms)
    seconds = tab.js(f"""async () => {{
      const began = performance.now();
      await el.set({changes});
      await el.step({steps});
      return (performance.now() - began) / 1000;
    }}""")
    positions = tab.snapshot()["positions"]
    tab.page.close()
    return seconds, positions


def browser_peer(visitor, name, X, threads=1, steps=STEPS):
    with Host(PEERS) as host:
        # wasm-bhtsne needs threads, so it gets the headers, which static hosts can't send.
        host.headers["Cross-Origin-Opener-Policy"] = "same-origin"
        host.headers["Cross-Origin-Embedder-Policy"] = "require-corp"
        host.pages["/peer.html"] = '<!doctype html><link rel="icon" href="data:,">'
        host.pages[f"{SUB_PATH}peers.js"] = Path(__file__).with_name("peers.js").read_text()
        # Its thread helper imports the package's folder, as only a bundler can.
        helper = next(PEERS.glob("wasm-bhtsne/snippets/*/src/workerHelpers.js"))
        address = SUB_PATH + helper.relative_to(PEERS).as_posix()
        host.pages[address] = helper.read_text().replace("../../..'", "../../../wasm_bhtsne.js'")
        for script in PEERS.glob("scran.js/browser/**/*.js"):  # It names a package likewise.
            text = script.read_text().replace('"wasmarrays.js"', f'"{SUB_PATH}{WASM_ARRAYS}"')
            host.pages[SUB_PATH + script.relative_to(PEERS).as_posix()] = text
        visitor.origins.append(host.origin)
        page = visitor.new_page()
        page.goto(f"{host.origin}/peer.html")
        result = page.evaluate(
            f"""(text) => new Promise((resolve, reject) => {{
              const worker = new Worker("{SUB_PATH}peers.js", {{ type: "module" }});
              worker.onmessage = ({{ data }}) =>
                data.error ? reject(data.error) : resolve(data);
              worker.postMessage(JSON.parse(text));
            }})""",
            json.dumps(
                {
                    "name": name,
                    "rows": X.tolist(),
                    "steps": steps,
                    "threads": threads,
                    "idle": IDLE_MS,
                }
            ),
        )
        page.close()
    return result["seconds"], np.reshape(result["positions"], (-1, 2))


def scikit_learn(X):
    return TSNE(perplexity=30, max_iter=STEPS, random_state=1, n_jobs=1).fit_transform(X)


def medians(contenders):
    rounds = [[fit() for fit in contenders.values()] for _ in range(3)]
    middles = (
        sorted(tries, key=lambda result: result[0])[1] for tries in zip(*rounds, strict=True)
    )
    return dict(zip(contenders, middles, strict=True))


def digits(visitor):
    """1,797 digits, perplexity 30, set-up plus 750 steps; medians of 3, taken in turn"""
    X = datasets.load("digits").features.astype(float)
    P = _joint_probabilities(pairwise_distances(X, squared=True), 30, 0)

    def exact_kl(Y):
        w = 1 / (1 + pdist(Y, "sqeuclidean"))
        return 2 * P @ np.log(P * 2 * w.sum() / w)

    cores = os.cpu_count()
    contenders = {
        "t-SNE Lab": lambda: ours(visitor, "digits"),
        # On the raw 0 to 16 values its map keeps almost no neighbours, so they are scaled.
        "wasm-bhtsne, every core": lambda: browser_peer(visitor, "wasm-bhtsne", X / 16, cores),
        "scran.js, every core": lambda: browser_peer(visitor, "scran.js", X, cores),
        "scran.js, one thread": lambda: browser_peer(visitor, "scran.js", X),
        "druidjs": lambda: browser_peer(visitor, "druidjs", X),
    }
    results = medians(contenders)
    cold = medians({"": lambda: ours(visitor, "digits", idle_ms=0)})[""][0]
    for name, (seconds, Y) in results.items():
        row(name, f"{seconds:.2f} s", f"KL {exact_kl(Y):.3f}", f"{kept(X, Y):.1f}% kept")
    (mine, Y), *peers = results.values()
    best, their_map = min(peers, key=lambda result: result[0])
    target("times faster than the fastest peer", best / mine, at_least=4)
    row("  asked the moment that Python is live", f"{best / cold:.3g}", f"{cold:.2f} s")
    target("points of neighbours kept, over its", kept(X, Y) - kept(X, their_map), at_least=-1)
    target("exact KL", exact_kl(Y), at_most=0.73)


def mnist(visitor):
    """5,000 MNIST digits, PCA to 50, perplexity 30, set-up plus 750 steps"""
    X = datasets.load("mnist").features.astype(float)
    reduced = PCA(50, random_state=0).fit_transform(X)
    results = {
        "t-SNE Lab (with its download and PCA)": ours(visitor, "mnist"),
        "scikit-learn (PCA done beforehand)": timed(lambda: scikit_learn(reduced)),
    }
    for name, (seconds, Y) in results.items():
        row(name, f"{seconds:.2f} s", f"{kept(reduced, Y):.1f}% kept", f"{kept(X, Y):.1f}% in 784D")
    (mine, Y), (theirs, _) = results.values()
    target("times faster than scikit-learn", theirs / mine, at_least=3)
    target("% of 10 neighbours kept", kept(reduced, Y), at_least=47.5)
