from statistics import median

from driver import TO_FILES, encoded
from own_things import gallery_sentences, photo, serve_models
from samples import agreement

from .release_3 import visitor_beside
from .report import row, target

ROUNDS = 3
TIME_TO_A_NAMED_MAP = """async () => {
  let longest = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
  }).observe({ type: "longtask" });
  const began = performance.now();
  await el.load(files);
  const loaded = performance.now() - began;
  await el.set({ speed: "max" });
  el.run();
  while (el.snapshot().step < 750 || !el.snapshot().labels.length)
    await new Promise((resolve) => setTimeout(resolve, 50));
  return [(performance.now() - began) / 1000, loaded / 1000, longest];
}"""


def measure(visitor, files, classes):
    """In a new window: seconds in all and to the vectors, the longest task, and the class share."""
    tab = visitor.open()
    serve_models(visitor, tab)
    tab.start_loading(dict(list(files.items())[:5]))
    tab.click("Download the model")
    tab.js("loading")
    tab.js("el.set({ data: 'iris' })")  # Or the reload would map them again.
    tab.reload()
    tab.js(f"given => void (window.files = ({TO_FILES})(given))", encoded(files))
    times = tab.js(TIME_TO_A_NAMED_MAP)
    share = agreement(tab.snapshot()["positions"], classes)
    tab.page.context.close()
    return *times, share


def speed(visitor):
    """from the files to a finished map with its names, with the models in the browser's cache"""
    texts, topics, _ = gallery_sentences()
    photos = {f"{k:03}.jpg": photo(k, (1024, 768)) for k in range(300)}
    cases = {
        "500 sentences": ({"lines.txt": "\n".join(texts)}, topics, 1.6),
        "300 photos of 1024 × 768": (photos, [k % 2 for k in range(300)], 2),
    }
    with visitor_beside(visitor) as earlier:
        for name, (files, classes, least) in cases.items():
            runs = {"release 3": [], "now": []}
            for _ in range(ROUNDS):
                runs["release 3"].append(measure(earlier, files, classes))
                runs["now"].append(measure(visitor, files, classes))
            row(name, "in all", "to the vectors", "longest task", "class share")
            seconds = {}
            for release, own in runs.items():
                seconds[release], loaded, longest, share = map(median, zip(*own, strict=True))
                cells = f"{loaded:.1f} s", f"{longest:.0f} ms", f"{share:.3f}"
                row(f"  {release}", f"{seconds[release]:.1f} s", *cells)
            target("  times as fast", seconds["release 3"] / seconds["now"], at_least=least)
