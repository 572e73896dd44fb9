from statistics import median

from .report import row, target
from .scale import REAL_DATA

WATCH = """async () => {
  const clear = CanvasRenderingContext2D.prototype.setTransform;
  const map = el.shadowRoot.querySelector(".map canvas");
  let [longest, painted, dirty] = [0, 0, false];
  CanvasRenderingContext2D.prototype.setTransform = function (...values) {
    dirty ||= this.canvas === map;
    clear.apply(this, values);
  };
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
  }).observe({ type: "longtask" });
  const began = performance.now();
  for (el.run(); el.snapshot().running; ) {
    for (let i = 0; i < 10; i++) {
      await new Promise(requestAnimationFrame);
      painted += dirty;
      dirty = false;
    }
  }
  return [(1000 * painted) / (performance.now() - began), longest];
}"""
ANSWER = """async (values) => {
  const slider = el.shadowRoot.querySelector('[aria-label="Perplexity"]');
  const times = [];
  for (const value of values) {
    el.pause();
    await el.step(0);
    const began = performance.now();
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    await el.set({});
    const { step } = el.snapshot();
    while (el.snapshot().step === step) {
      await new Promise((resolve) => el.addEventListener("frame", resolve, { once: true }));
    }
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - began);
  }
  return times;
}"""


def frames(visitor):
    """repaints of the map during a whole run at top speed, at 1280×720, with no GPU"""
    cases = {
        "10,000 points": {"points": 10_000, "dimensions": 50},
        "five maps of 500": {"points": 500, "compare": "perplexity:2,5,30,50,100"},
    }
    for name, settings in cases.items():
        tab = visitor.open()
        tab.set(speed="max", steps=750, **REAL_DATA, **settings)
        rate, longest = tab.js(WATCH)
        target(f"{name}: frames a second", rate, at_least=30)
        target(f"{name}: longest task over 50 ms", longest, at_most=0)
        tab.page.close()


def slider(visitor):
    """ms from a slider move on a finished map to the frame that paints its first new step"""
    tab = visitor.open()
    for points, limit in [(80, 100), (2000, 150)]:
        tab.set(points=points, dimensions=6 if points == 80 else 50)
        tab.step(500)
        times = tab.js(ANSWER, [5, 2, 15, 40, 75, 30, 100, 15, 60, 8] * 2)
        row(f"{points:,} points", f"median {median(times):.0f}", f"slowest {max(times):.0f}")
        target(f"{points:,} points: 19 of 20 within", sorted(times)[18], at_most=limit)


HANDLE = """async (gesture) => {
  const canvas = el.shadowRoot.querySelector(".map canvas");
  const box = canvas.getBoundingClientRect();
  canvas.setPointerCapture = () => {};
  const send = (type, turn, Kind = PointerEvent) => {
    const clientX = box.x + box.width / 2 + 0.3 * box.height * Math.cos(turn);
    const clientY = box.y + box.height / 2 + 0.3 * box.height * Math.sin(turn);
    const keys = { isPrimary: true, shiftKey: gesture === "lasso", bubbles: true, composed: true };
    canvas.dispatchEvent(new Kind(type, { clientX, clientY, view: window, ...keys }));
  };
  const [kind, Kind] = gesture === "pan" ? ["mouse", MouseEvent] : ["pointer", PointerEvent];
  if (gesture !== "hover") send(`${kind}down`, 0, Kind);
  const [began, moves] = [performance.now(), 120];
  for (let move = 1; move <= moves; move++) {
    send(`${kind}move`, (2 * Math.PI * move) / moves, Kind);
    await new Promise(requestAnimationFrame);
  }
  const ended = performance.now();
  if (gesture !== "hover") send(`${kind}up`, 0, Kind);
  await new Promise(requestAnimationFrame);
  return [(1000 * moves) / (ended - began), performance.now() - ended];
}"""
EXPLAIN = """async () => {
  const began = performance.now();
  await el.select(Array.from({ length: 12_000 }, (_, i) => i));
  while (!el.shadowRoot.querySelector(".features li")) await new Promise(requestAnimationFrame);
  return (performance.now() - began) / 1000;
}"""


def handling(visitor):
    """frames a second with 100,000 points, at 1280×720 with no GPU, at rest and during a run"""
    tab = visitor.open()
    tab.set(points=100_000, dimensions=10, speed="max", steps=5000, panel="advanced", **REAL_DATA)
    tab.step(400)
    for state in ("at rest", "running"):
        for gesture in ("hover", "pan", "lasso"):
            rate, closing = tab.js(HANDLE, gesture)
            target(f"{gesture}, {state}", rate, at_least=30)
        row(
            "",
            f"lasso closed in {closing:.0f} ms",
            f"{len(tab.snapshot()['selection']):,} selected",
        )
        tab.js("el.run()")


def selection(visitor):
    """from selecting 12,000 of 50,000 × 50 to the features that mark them"""
    tab = visitor.open()
    tab.set(points=50_000, dimensions=50, **REAL_DATA)
    tab.step(20)
    target("seconds", tab.js(EXPLAIN), at_most=1)


def pictures(visitor):
    """frames a second on MNIST's 5,000 pictures, with their names, at 1280×720 with no GPU"""
    tab = visitor.open()
    tab.set(data="mnist", speed="max")
    target("running", tab.js(WATCH)[0], at_least=50)
    for zoom in ("whole", "zoomed in"):
        target(f"panning, {zoom}", tab.js(HANDLE, "pan")[0], at_least=50)
        tab.click("Zoom in", "Zoom in")
