import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from driver import Visitor
from harness import ROOT, Host, launch_for_tests

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as instance:
        yield instance


@pytest.fixture(scope="session")
def browser(playwright):
    return launch_for_tests(playwright)


@pytest.fixture
def host():
    with Host() as server:
        yield server


@pytest.fixture
def visitor(browser, host):
    """Opens pages. A console error, or a request to another host, fails the test."""
    with Visitor(browser, host) as someone:
        yield someone


@pytest.fixture(scope="session")
def warm_page(browser):
    with Host() as server, Visitor(browser, server) as someone:
        yield someone, someone.open()


@pytest.fixture
def lab(warm_page):
    """A new element on a page whose Python is already live, which saves a boot for each test."""
    someone, tab = warm_page
    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.page.mouse.move(0, 0)
    tab.replace_element()
    yield tab
    someone.check()


@pytest.fixture
def blog(visitor):
    """A site on another origin. In what it publishes, LAB/ stands for the lab's address."""
    with Host(ROOT / "node_modules") as server:
        visitor.origins.append(server.origin)

        def publish(body, **options):
            head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
            server.pages["/post.html"] = head + body.replace("LAB/", visitor.host.url)
            page = visitor.new_page(**options)
            page.goto(f"{server.origin}/post.html")
            return page

        server.publish = publish
        yield server


@pytest.fixture
def clone(tmp_path):
    """The project's files, committed or not, with the steps that `make site` built."""
    ignored = [
        line.strip("/").rpartition("/")[2] for line in (ROOT / ".gitignore").read_text().split()
    ]
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=shutil.ignore_patterns(".git", *ignored))
    shutil.copytree(ROOT / "build" / "cache", copy / "build" / "cache")
    return copy
