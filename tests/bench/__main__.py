import os
import platform
import re
import sys
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"

from playwright.sync_api import sync_playwright  # noqa: E402

from driver import Visitor  # noqa: E402
from harness import Host, launch  # noqa: E402

from . import (  # noqa: E402
    boot,
    files,
    films,
    fits,
    interaction,
    large,
    memory,
    million,
    models,
    scale,
    search,
    umaps,
)

BENCHMARKS = {
    "digits": fits.digits,
    "fashion": large.page,
    "library": large.library_digits,
    "library-fashion": large.library_fashion,
    "million": million.million,
    "growth": million.growth,
    "convergence": million.convergence,
    "new-points": million.new_points,
    "mnist": fits.mnist,
    "umap": umaps.speed,
    "umap-quality": umaps.quality,
    "scale": scale.large,
    "memory": memory.memory,
    "wide": files.wide,
    "methods": scale.methods,
    "boot": boot.boot,
    "frames": interaction.frames,
    "pictures": interaction.pictures,
    "models": models.speed,
    "handling": interaction.handling,
    "selection": interaction.selection,
    "slider": interaction.slider,
    "films": films.gifs,
    "csv": files.csv,
    "neighbours": search.neighbours,
}


def processor():
    about = Path("/proc/cpuinfo")
    named = about.exists() and re.search(r"model name\s*: (.*)", about.read_text())
    return named[1] if named else platform.processor()


def main():
    with sync_playwright() as playwright, Host() as host:
        browser = launch(playwright)
        print(f"Chromium {browser.version}, {os.cpu_count()} cores of {processor()}")
        for name in sys.argv[1:] or BENCHMARKS:
            print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
            with Visitor(browser, host) as visitor:
                BENCHMARKS[name](visitor)


if __name__ == "__main__":
    main()
