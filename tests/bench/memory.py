from harness import DIST, SUB_PATH

from .report import row

PROBE = """for (const name of ["instantiate", "instantiateStreaming"]) {
  const instantiate = WebAssembly[name];
  WebAssembly[name] = async (source, imports) => {
    const made = await instantiate(source, imports);
    self.heap ??= (made.instance ?? made).exports.memory ?? imports?.env?.memory;
    return made;
  };
}
"""
CASES = [
    "points=50000&dimensions=50&perplexity=30",
    "points=40000&dimensions=600",
    "points=40000&dimensions=10&compare=perplexity:10,20,30,40,50,60",
]


def open_with_probe(visitor):
    """A page whose worker lets its heap be measured."""
    for worker in DIST.glob("assets/worker-*.js"):
        visitor.host.pages[f"{SUB_PATH}assets/{worker.name}"] = PROBE + worker.read_text()
    return visitor.open()


def heap_mb(tab):
    return sum(w.evaluate("self.heap?.buffer.byteLength ?? 0") for w in tab.page.workers) / 1e6


def memory(visitor):
    """Python's heap for a link, against the page's estimate, and after a change to small data"""
    for case in CASES:
        tab = open_with_probe(visitor)
        tab.follow(case)
        question = tab.page.get_by_role("alert")
        estimate = (
            question.inner_text().split("about ")[1].split(" of")[0]
            if question.count()
            else "under 0.5 GB"
        )
        tab.step(1)
        used = heap_mb(tab)
        tab.set(data="iris", compare="")
        tab.step(1)
        row(case[:43], f"said {estimate}", f"took {used:.0f} MB", f"then {heap_mb(tab):.0f} MB")
        tab.page.close()
