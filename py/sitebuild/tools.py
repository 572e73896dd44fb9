"""Paths, outside programs, and the cache that makes a rebuild quick."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STEPS = Path(__file__).resolve().parent
PACKAGE = ROOT / "py" / "tsnelab"
STATIC = ROOT / "static"
BUILD = ROOT / "build"
CACHE = BUILD / "cache"
PYODIDE = ROOT / "node_modules" / "pyodide"


def run(*command: object) -> str:
    """Run a program in the project's root, and show what it said only if it fails."""
    program = shutil.which(str(command[0]))
    if program is None:
        sys.exit(f"Building the site needs {command[0]}, which is not on PATH. Install Node 20+.")
    done = subprocess.run(
        [program, *map(str, command[1:])], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def node(script: str, *arguments: object) -> str:
    return run("node", STEPS / "node" / script, *arguments)


def digest(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for file in sorted(files):
        total.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return total.hexdigest()[:12]


def cached(name: str, inputs: Iterable[Path], make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled. It is made again only when an input's content changes."""
    folder = CACHE / f"{name}-{digest(inputs)}"
    if not folder.exists():
        print(f"Building {name}", flush=True)
        unfinished = CACHE / f"unfinished-{name}"
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        make(unfinished)
        for stale in CACHE.glob(f"{name}-*"):
            shutil.rmtree(stale)
        unfinished.rename(folder)
    return folder


def last_cached(name: str) -> Path | None:
    """What `cached` last made under this name, whatever has changed since."""
    return next(CACHE.glob(f"{name}-*"), None)


def install_node_packages() -> None:
    """Run `npm ci` if the lock file has changed. It checks every package's hash."""
    stamp = ROOT / "node_modules" / f".installed-{digest([ROOT / 'package-lock.json'])}"
    if not stamp.exists():
        print("Installing npm packages", flush=True)
        run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.touch()
