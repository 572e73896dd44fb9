"""Remakes docs/run.gif with the built site's own Export dialog."""

from playwright.sync_api import sync_playwright

from driver import Visitor
from harness import ROOT, Host, launch


def main() -> None:
    with sync_playwright() as playwright, Host() as host, Visitor(launch(playwright), host) as user:
        tab = user.open()
        tab.set(data="clothes")
        tab.click("Export")
        tab.field("Title").fill("600 pictures of clothes sort themselves")
        tab.click("GIF")
        (ROOT / "docs" / "run.gif").write_bytes(tab.film())


if __name__ == "__main__":
    main()
