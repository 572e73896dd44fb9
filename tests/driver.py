"""Drives the page as a person or a script would."""

import base64
import io
import json
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

FIND = """async () => {
  await customElements.whenDefined("tsne-lab");
  window.el = document.querySelector("tsne-lab");
}"""
SNAPSHOT = "JSON.stringify(el.snapshot(), (_, v) => (ArrayBuffer.isView(v) ? [...v] : v))"
TO_FILES = """(files) =>
  files.map(([name, content]) => new File([Uint8Array.fromBase64(content)], name))"""
SEND = f"""([kind, content]) => {{
  const data = new DataTransfer();
  if (typeof content === "string") data.setData("text/plain", content);
  else for (const file of ({TO_FILES})(content)) data.items.add(file);
  const options = {{ bubbles: true, composed: true, dataTransfer: data, clipboardData: data }};
  el.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}}"""
SCRIPT = '<script type="module" src="LAB/tsne-lab.js"></script>'
SCRIPTS = "A page that takes scripts"
IN_THE_MENU = {"Share", "Export", "Scenes", "Your work", "Keys"}
CARDS = {"Demo", "Map", "Figure", SCRIPTS, "Only an iframe", "Only pictures", "Slides"}
GROUPS = {
    "How it works": ["One step", "Inspect", "P and Q", "Springs", "Break it", "Python"],
    "Can I trust it": ["Trust", "Which settings", "Compare"],
    "Explore": ["Colour and find", "Advanced"],
}
GROUP_OF = {view: group for group, views in GROUPS.items() for view in views}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def encoded(files):
    return [[name, base64.b64encode(as_bytes(text)).decode()] for name, text in files.items()]


class Tab:
    """A page or a frame, whose element is `el` in scripts."""

    def __init__(self, page):
        self.page = page
        page.evaluate(FIND)

    def js(self, script, argument=None):
        return self.page.evaluate(script, argument)

    def until(self, condition):
        self.page.wait_for_function(condition, timeout=90_000)

    def replace_element(self):
        self.js("""async () => {
          el.remove();
          sessionStorage.clear();
          history.replaceState(null, "", location.pathname);
          for (const { name } of await indexedDB.databases()) {
            const opening = indexedDB.open(name);
            await new Promise((resolve) => (opening.onsuccess = resolve));
            opening.result.transaction("work", "readwrite").objectStore("work").clear();
          }
          el = document.createElement("tsne-lab");
          el.setAttribute("mode", "page");
          document.querySelector("main").append(el);
          await el.ready;
          await el.step(0);
        }""")

    def follow(self, fragment):
        """Edit the address, as a person would."""
        self.js(
            """(fragment) => new Promise((resolve) => {
              addEventListener("hashchange", resolve, { once: true });
              location.hash = fragment;
            })""",
            fragment,
        )

    def reload(self):
        self.page.reload()
        self.page.evaluate(FIND)
        self.js("el.ready.then(() => el.step(0))")

    def edit(self, body, name="kernel", signature="d2, a"):
        """Apply a new body for a function that the Python view is showing."""
        editor = self.field(f"Python source of {name}")
        editor.fill(f"def {name}({signature}):\n    {body}\n")
        self.click("Apply")
        return editor

    def set(self, **settings):
        self.js("settings => el.set(settings)", settings)

    def step(self, n):
        self.js("n => el.step(n)", n)
        return self.snapshot()

    def load(self, rows):
        self.js("text => el.load(JSON.parse(text))", json.dumps(np.asarray(rows).tolist()))

    def load_files(self, files):
        self.js(f"files => el.load(({TO_FILES})(files))", encoded(files))

    def start_loading(self, files):
        """For files whose loading waits for the user. `loading` is its promise in scripts."""
        self.js(f"files => void (window.loading = el.load(({TO_FILES})(files)))", encoded(files))

    def choose_files(self, files):
        self.click("Change data")
        with self.page.expect_file_chooser() as chooser:
            self.click("Choose a file")
        given = [{"name": n, "mimeType": "", "buffer": as_bytes(c)} for n, c in files.items()]
        chooser.value.set_files(given)

    def send(self, kind, content):
        """Drop or paste files, given by name, or paste text."""
        self.js(SEND, [kind, content if isinstance(content, str) else encoded(content)])

    def snapshot(self):
        state = json.loads(self.js(SNAPSHOT))
        for part in [state, *state.get("maps", [])]:
            part["positions"] = np.reshape(part["positions"], (-1, part["dims"]))
        return state

    def finish(self):
        """Wait for a run that has been started to stop by itself."""
        self.until("el.snapshot().step > 0 && !el.snapshot().running")
        return self.snapshot()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        """Press buttons, after opening the menu, group or fold that each is in."""
        for name in names:
            if name in IN_THE_MENU:
                self.unfold("more")
                self.page.locator(".more").get_by_role("button", name=name, exact=True).click()
                continue
            elif name in CARDS:
                self.page.locator(f".choice-cards button:has(b:text-is('{name}'))").click()
                continue
            elif name == "New seed":
                self.unfold("adjust")
            elif name in GROUP_OF:
                self.button(GROUP_OF[name]).click()
                self.page.locator(".views").get_by_role("button", name=name, exact=True).click()
                continue
            self.button(name).click()

    def embed(self, *cards, form=None):
        """Open Embed for a page that takes scripts. `form` overrules what it would publish."""
        self.click("Embed", SCRIPTS, *cards)
        self.page.get_by_text("More options").click()
        if form:
            self.field("Publish as").select_option(form)

    def unfold(self, kind):
        for summary in self.page.locator(f"details.{kind}:not([open]) > summary").all():
            summary.click()

    def value(self, name):
        heading = f'dt:text-is("{name}"), dt:has(.term:text-is("{name}"))'
        return self.page.locator(heading).locator("+ dd").first

    def slider(self, name="Perplexity"):
        if name in ("Points", "Dimensions", "Spread"):
            self.unfold("adjust")
        return self.page.get_by_role("slider", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def lacks(self, text):
        expect(self.page.get_by_text(text).filter(visible=True)).to_have_count(0)

    def shows(self, name, text):
        expect(self.value(name)).to_have_text(text)

    def figure(self, name):
        """The number shown under a heading such as "KL"."""
        value, found = self.value(name), None
        while not found:  # It may give way to a dash for a moment, while it is measured again.
            expect(value).to_contain_text(re.compile(r"\d"))
            found = re.search(r"-?[\d.]+(e-?\d+)?", value.inner_text().replace(",", ""))
        return float(found[0])

    @property
    def canvas(self):
        return self.page.locator(".map:not(.input) canvas").first

    def pixels(self, canvas=None):
        """A canvas's picture, once it has stopped changing."""
        picture = (canvas or self.canvas).evaluate("""async (canvas) => {
          const frame = () => new Promise(requestAnimationFrame);
          for (let last, now; ; last = now) {
            for (let i = 0; i < 4; i++) await frame();
            if ((now = canvas.toDataURL()) === last) return now;
          }
        }""")
        image = Image.open(io.BytesIO(base64.b64decode(picture.split(",")[1])))
        return np.asarray(image.convert("RGB")).astype(int)

    def on_screen(self, canvas=None):
        """Where a map's points are on the page, with the camera at home."""
        canvas = canvas or self.canvas
        self.pixels(canvas)
        Y, box = self.snapshot()["positions"], canvas.bounding_box()
        size = np.array([box["width"], box["height"]])
        scale = ((size - 2 * max(14, 0.07 * size.min())) / np.ptp(Y, axis=0)).min()
        return (Y - (Y.min(0) + Y.max(0)) / 2) * [scale, -scale] + size / 2 + [box["x"], box["y"]]

    def drag(self, *path, release=True):
        self.page.mouse.move(*path[0])
        self.page.mouse.down()
        for place in path[1:]:
            self.page.mouse.move(*place, steps=3)
        if release:
            self.page.mouse.up()

    def download(self, name):
        with self.page.expect_download(timeout=60_000) as pending:
            self.click(name) if isinstance(name, str) else name.click()
        return pending.value.path().read_bytes()

    def film(self, kind="GIF"):
        """Make the film whose form is open, and download it."""
        self.click(f"Make the {kind}")
        return self.download(self.page.get_by_role("button", name=f"Download the {kind}"))


class Visitor:
    def __init__(self, browser, host):
        self.browser, self.host = browser, host
        self.origins, self.problems, self.tolerated = [host.origin], [], []
        self.contexts = []

    def new_page(self, size=(1280, 720), script=None, **options):
        options.setdefault("service_workers", "block")
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, **options)
        self.contexts.append(context)
        context.on("page", lambda page: page.on("dialog", lambda dialog: dialog.accept()))
        context.on("request", self._note_request)
        context.on("console", lambda m: m.type == "error" and self.problems.append(m.text))
        context.on(
            "weberror", lambda error: self.problems.append(error.error.stack or str(error.error))
        )
        if script:
            context.add_init_script(script)
        return context.new_page()

    def open(self, path="index.html", ready=True, **options):
        page = self.new_page(**options)
        page.goto(path if path.startswith("http") else self.host.url + path)
        tab = Tab(page)
        if ready:
            tab.js("el.ready.then(() => el.step(0))")
        return tab

    def _note_request(self, request):
        if not request.url.startswith(
            (*(f"{o}/" for o in self.origins), "blob:", "data:", "file:")
        ):
            self.problems.append(f"A request to another host: {request.url}")

    def check(self):
        problems, self.problems = self.problems, []
        unexpected = [p for p in problems if not any(text in p for text in self.tolerated)]
        assert not unexpected, unexpected

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        self.check()
