"""The worker that sums a large map's repulsion."""

import numpy as np

from driver import SCRIPT, Tab

LARGE = {"points": 24_000, "dimensions": 3, "perplexity": 3}
COUNT_JOBS = """() => {
  const work = self.onmessage;
  self.jobs = 0;
  self.onmessage = (event) => {
    if (++self.jobs === self.fatal) throw new Error("Out of memory");
    work(event);
  };
}"""


def open_large(tab):
    """Gives the second worker, once it has begun to take jobs."""
    with tab.page.expect_worker(lambda worker: len(tab.page.workers) == 2) as started:
        tab.set(**LARGE)
    second = started.value
    while not second.evaluate("!!self.onmessage"):
        tab.step(0)
    second.evaluate(COUNT_JOBS)
    while not second.evaluate("jobs"):
        tab.step(1)
    tab.js("el.reset()")
    return second


def test_the_bits_are_the_same_with_it_without_it_and_when_it_fails(visitor, blog):
    tab = Tab(blog.publish(f'{SCRIPT}<tsne-lab v="2"></tsne-lab><tsne-lab v="2"></tsne-lab>'))
    tab.js("el.ready")
    second = open_large(tab)
    before = second.evaluate("jobs")
    # The other element's requests come while Python waits.
    small = tab.js("""async () => {
      const other = el.nextElementSibling;
      const large = el.step(30);
      await other.set({ data: "iris" });
      await other.step(40);
      await large;
      return other.snapshot().step;
    }""")
    shared = tab.snapshot()
    assert (small, second.evaluate("jobs") - before) == (40, 30)

    second.evaluate("self.fatal = jobs + 10")
    tab.set(seed=2)
    tab.set(seed=1)
    interrupted = tab.step(30)
    assert len(tab.page.workers) == 1

    tab.set(seed=2)
    tab.set(seed=1)
    for other in (interrupted, tab.step(30)):
        np.testing.assert_array_equal(other["positions"], shared["positions"])
        assert other["kl"] == shared["kl"]


def test_a_large_map_runs_where_it_cannot_start(visitor):
    visitor.host.broken["repulsion-worker"] = 404
    visitor.tolerated.append("404")
    tab = visitor.open()
    tab.set(**LARGE)
    assert tab.step(20)["step"] == 20
    assert any("repulsion-worker" in path for path in visitor.host.requests)
