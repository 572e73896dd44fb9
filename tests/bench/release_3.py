"""Release 3, built from the project's history, for the benchmarks that compare with it."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

from driver import Visitor
from harness import ROOT, Host

COMMIT = "190791c"
FOLDER = ROOT / "build" / "release-3"


def checkout():
    """Its folder, with the site in dist/ and the library in py/. The first call takes minutes."""
    finished = FOLDER / "finished"
    if not finished.exists():
        print(f"  Building release 3 in {FOLDER}", flush=True)
        shutil.rmtree(FOLDER, ignore_errors=True)
        # The cache is named by its inputs' content, so the build uses only what fits.
        shutil.copytree(ROOT / "build" / "cache", FOLDER / "build" / "cache")
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=FOLDER, check=True)
        subprocess.run([sys.executable, "build_site.py", "--no-widget"], cwd=FOLDER, check=True)
        finished.touch()
    return FOLDER


@contextmanager
def visitor_beside(visitor):
    """A visitor to its site, in the same browser as the visitor to today's."""
    with Host(checkout() / "dist") as host, Visitor(visitor.browser, host) as other:
        yield other
