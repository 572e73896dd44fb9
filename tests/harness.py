"""A browser and a static host, for the tests and the benchmarks."""

import contextlib
import gzip
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"
ENGLISH = json.loads((ROOT / "static" / "locales" / "en.json").read_text())
SUB_PATH = "/some/where/"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SHORT_LIVED = "--js-flags=--wasm-tiering-budget=2000000000"
"""Most Pythons of the tests end before optimising their WebAssembly would pay."""


def find_browser(*names):
    return next(filter(None, map(shutil.which, names)), None)


def chromium_path():
    """A Chromium on PATH. None leaves Playwright to use its own."""
    return find_browser("chromium", "chromium-browser", "google-chrome")


def headless_shell_path():
    """Chromium without its window, whose toolbars cost each new context two seconds of work."""
    return find_browser("chromium-headless-shell", "chrome-headless-shell")


def firefox_path(playwright):
    return find_browser("firefox-esr", "firefox") or playwright.firefox.executable_path


def webkit_path():
    return next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)


def launch(playwright):
    """Chromium as its users have it, for the benchmarks."""
    return playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


def launch_for_tests(playwright):
    path = headless_shell_path() or chromium_path()
    return playwright.chromium.launch(executable_path=path, args=[*FLAGS, SHORT_LIVED])


def apt_install(*packages):
    """Whether Debian's packages could be installed, as root or by a sudo that asks nothing."""
    sudo = ["sudo", "--non-interactive"] if os.geteuid() else []
    apt_get = [*sudo, "apt-get"]
    if not (shutil.which("apt-get") and shutil.which(apt_get[0])):
        return False
    subprocess.run([*apt_get, "update", "-qq"], check=False)
    return not subprocess.run([*apt_get, "install", "-y", "-qq", *packages]).returncode


def install_browsers():
    """For each browser not on PATH, install Debian's where that is possible, else Playwright's."""
    playwright = [sys.executable, "-m", "playwright", "install"]
    if not (chromium_path() or apt_install("chromium")):
        subprocess.run([*playwright, "chromium"], check=True)
    if not headless_shell_path():
        apt_install("chromium-headless-shell")  # Without it the tests only take longer.
    if not (find_browser("firefox-esr", "firefox") or apt_install("firefox-esr")):
        subprocess.run([*playwright, "firefox"], check=True)
    webkit = ["webkit2gtk-driver", "xvfb", "xauth"]
    has_webkit = webkit_path() and shutil.which("xvfb-run")
    if not (has_webkit or apt_install("--no-install-recommends", *webkit)):
        sys.exit(f"The tests need WebKitGTK: sudo apt-get install {' '.join(webkit)}")


class Handler(SimpleHTTPRequestHandler):
    """Like GitHub Pages: a sub-path, open CORS, a short cache, and no other special header."""

    def do_GET(self):
        host, path = self.server, self.path.split("?")[0]
        host.requests.append(path)
        if any(part in path for part in host.held):
            host.release.wait()
        broken = next((reply for part, reply in host.broken.items() if part in path), None)
        reply = broken or host.pages.get(path)
        with contextlib.suppress(ConnectionError):
            if reply is None and path.startswith(SUB_PATH):
                self.path = path[len(SUB_PATH) - 1 :]
                self.cache = "max-age=600"
                return super().do_GET()
            if reply is None or isinstance(reply, int):
                return self.send_error(reply or 404)
            body = reply if isinstance(reply, bytes) else reply.encode()
            self.send_response(200)
            self.send_header("Content-Type", f"{self.guess_type(path)}; charset=utf-8")
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self):
        self.server.posts.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.send_header("Cache-Control", getattr(self, "cache", "no-store"))
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Serves a built site, and `pages`. Paths can be `broken`, or `held` until `release` is set."""

    request_queue_size = 64

    def __init__(self, site=DIST):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=str(site)))
        self.requests, self.pages, self.broken, self.held = [], {}, {}, []
        self.headers = {"Access-Control-Allow-Origin": "*"}
        self.release, self.posts = threading.Event(), queue.Queue()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUB_PATH
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def gzipped_bytes(self):
        """All that has been asked of the built site, as a compressing host would send it."""
        files = [DIST / (path.removeprefix(SUB_PATH) or "index.html") for path in self.requests]
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())

    def python_requests(self):
        return [path for path in self.requests if "pyodide" in path or "worker" in path]

    def stop(self):
        self.release.set()
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()


if __name__ == "__main__":
    install_browsers()
