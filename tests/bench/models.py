from own_things import gallery_sentences, photo, serve_models

from .report import row, target

WATCH_TASKS = """() => {
  window.longest = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
  }).observe({ type: "longtask" });
  window.began = performance.now();
}"""


def speed(visitor):
    """from the files to a finished map, with the models in the browser's cache"""
    texts = gallery_sentences()[0]
    cases = {
        "500 sentences": ({"lines.txt": "\n".join(texts)}, {"few.txt": "\n".join(texts[:20])}, 8),
        "300 photos of 1024 × 768": (
            {f"{k}.jpg": photo(k, (1024, 768)) for k in range(300)},
            {f"{k}.jpg": photo(k) for k in range(5)},
            45,
        ),
    }
    for name, (files, few, most) in cases.items():
        tab = visitor.open()
        serve_models(visitor, tab)
        tab.start_loading(few)
        tab.click("Download the model")
        tab.js("loading")
        tab.reload()
        tab.start_loading(files)
        tab.js(WATCH_TASKS)
        tab.js("loading.then(() => el.set({ speed: 'max' })).then(() => el.run())")
        tab.until("el.snapshot().step >= 750 && el.snapshot().labels?.length")
        target(f"{name}: seconds", tab.js("(performance.now() - began) / 1000"), at_most=most)
        row("", f"longest task {tab.js('longest'):.0f} ms")
        tab.page.close()
