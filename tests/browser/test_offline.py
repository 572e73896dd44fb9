import re
import shutil

from driver import Tab, Visitor
from harness import DIST, Host
from sitebuild import talks

REACHES = """async ([build, goals]) => {
  let state;
  for (const began = Date.now(); Date.now() - began < 90_000; ) {
    const name = (await caches.keys()).find((name) => name.endsWith(build));
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    const isWhole = name && (await caches.match("wants-everything", { cacheName: name }));
    state = isWhole ? (installing ?? waiting ?? active).state : "not whole";
    if (goals.includes(state)) return state;
    await new Promise(requestAnimationFrame);
  }
  throw new Error(`The build ${build} is still ${state}.`);
}"""


def wait_for_hand_over(tab, build):
    """A fetch during the hand-over keeps Chromium's old worker on until it has idled for 30 s.

    Under a debugger it never idles out, so it is stopped here once the page is quiet.
    """
    tab.js("el.ready")
    if tab.js(REACHES, [build, ["installed", "activated"]]) == "installed":
        debugger = tab.page.context.new_cdp_session(tab.page)
        debugger.send("ServiceWorker.enable")
        debugger.send("ServiceWorker.stopAllWorkers")
    tab.js(REACHES, [build, ["activated"]])


def test_a_visited_site_takes_a_new_deployment_and_then_runs_with_no_server(browser, tmp_path):
    site = shutil.copytree(DIST, tmp_path / "site")
    page_text = (site / "index.html").read_text()
    build = re.search(r'content="t-SNE Lab (\w+)"', page_text)[1]
    script = re.search(r"assets/element-\w+\.js", page_text)[0]
    with Host(site) as host, Visitor(browser, host) as visitor:
        tab = visitor.open(service_workers="allow")
        tab.js(REACHES, [build, ["activated"]])

        renamed = "assets/element-NEXT.js"
        (site / renamed).write_text((site / script).read_text() + "\nself.isNext = true;")
        (site / script).unlink()
        for file in [*site.glob("*.html"), *site.glob("*.js"), *site.glob("*.json")]:
            file.write_text(file.read_text().replace(script, renamed).replace(build, "next"))
        tab.page.goto("about:blank")
        tab.page.goto(host.url)
        tab = Tab(tab.page)
        assert tab.js("self.isNext")
        wait_for_hand_over(tab, "next")

        host.stop()
        visitor.tolerated.append("ERR_CONNECTION_REFUSED")
        tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
        tab.page.reload()
        tab = Tab(tab.page)
        assert tab.js("self.isNext")
        rows = "".join(f"{k}.5,{k * k % 11}.25,{k * 7 % 13}.75\n" for k in range(40))
        tab.load_files({"own.csv": "a,b,c\n" + rows})
        assert tab.snapshot()["points"] == 40
        tab.set(data="iris")
        assert tab.step(300)["kl"] < 0.2
        tab.click("Python")
        tab.click("Kernel")
        tab.edit("import fractions; return 1 / (1 + d2)")
        tab.sees("your edit is running")
        for talk, title in [
            ("course", "50 minutes"),
            ("lecture", "20 minutes"),
            ("short", "Five minutes"),
        ]:
            tab.click("Present", title)
            slides = [slide for name in talks.PLANS[talk] for slide in talks.SCENES[name]]
            tab.until(f"location.hash.includes('{talk}.json')")
            for _ in slides:
                tab.page.keyboard.press("PageDown")
            tab.sees(slides[-1]["caption"])
            tab.page.keyboard.press("f")
        tab.page.goto(f"{host.url}NOTICES.txt")
        assert "HACL* Contributors" in tab.page.content()
