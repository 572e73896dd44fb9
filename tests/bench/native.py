"""Times one native t-SNE in a process of its own, which can be held to one core, and stopped."""

import multiprocessing
import os
import re
import time
from pathlib import Path

import numpy as np

STEPS = 750


def _fitter(name, threads, is_wide):
    options = {"perplexity": 30, "random_state": 1, "n_jobs": threads}
    if name == "tsnelab":
        from tsnelab import TSNE

        options["backend"] = "compiled"
        return TSNE(max_iter=STEPS, pca_components=50 * is_wide, **options).fit_transform
    if name == "scikit-learn-intelex":
        from sklearnex.decomposition import PCA
        from sklearnex.manifold import TSNE
    else:
        from sklearn.decomposition import PCA
        from sklearn.manifold import TSNE
    fit = TSNE(max_iter=STEPS, **options).fit_transform
    if name == "openTSNE":
        import openTSNE

        fit = openTSNE.TSNE(n_iter=STEPS - 250, **options).fit
    return lambda X: fit(PCA(50, random_state=0).fit_transform(X) if is_wide else X)


def _work(name, threads, X, pipe):
    # Some ignore n_jobs.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-threads:])
    fit = _fitter(name, threads, X.shape[1] > 100)
    pipe.send("ready")
    began = time.perf_counter()
    positions = fit(X)
    seconds = time.perf_counter() - began
    peak = re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]
    pipe.send((seconds, np.array(positions), int(peak) * 1024 / 1e9))


def native(name, X, threads=1, patience=None):
    """Seconds and the map, with PCA to 50 for wide data. Past `patience`: that, and no map."""
    return native_with_memory(name, X, threads, patience)[:2]


def native_with_memory(name, X, threads, patience):
    """The same, and the GB that the process held at its peak."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(name, threads, X.astype(np.float32), theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()
        return ours.recv() if ours.poll(patience) else (patience, None, None)
    finally:
        process.kill()
