import time

from .report import row, target

MOST_MEGABYTES = {"blobs": 1.5, "clothes": 5}


def gifs(visitor):
    """a GIF of a whole run at 640 px, from step 0 on screen to the downloaded file"""
    session = visitor.browser.new_browser_cdp_session()

    def processor_seconds():
        return sum(
            each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"]
        )

    for data, most in MOST_MEGABYTES.items():
        tab = visitor.open()
        tab.set(data=data)
        tab.click("Export", "GIF")
        began, used = time.perf_counter(), processor_seconds()
        gif = tab.film()
        target(f"{data}: seconds", time.perf_counter() - began, at_most=15)
        row(f"{data}: seconds of processor time", f"{processor_seconds() - used:.3g}")
        target(f"{data}: MB", len(gif) / 1e6, at_most=most)
        tab.page.close()
