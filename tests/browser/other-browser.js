/** Uses the lab in a browser that no driver steers, and posts what it saw. `LAB` is the lab's address. */
const LAB = document.querySelector("meta[name=lab]").content;
const errors = [];
const until = async (look) => {
  for (;;) {
    const seen = look();
    if (seen) return seen;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
};
const press = async (lab, name) =>
  (
    await until(() =>
      [...lab.shadowRoot.querySelectorAll("button, summary")].find(
        (each) => each.textContent.trim() === name && !each.disabled,
      ),
    )
  ).click();
/** How many colours the map is painted in. */
function colours(lab) {
  const canvas = lab.shadowRoot.querySelector(".map canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}
function slide(lab, value) {
  const slider = lab.shadowRoot.querySelector(".transport input");
  slider.value = value;
  slider.dispatchEvent(new Event("input"));
}

async function embed() {
  const lab = document.querySelector("tsne-lab");
  await until(() => lab.snapshot?.().points);
  await press(lab, "Run");
  await until(() => lab.snapshot().step > 5);
  slide(lab, 50);
  const { step, recorded, live, settings } = lab.snapshot();
  await until(() => colours(lab) > 50);
  const paper = getComputedStyle(lab.shadowRoot.querySelector(".stage")).backgroundColor;
  lab.remove();
  return { step, recorded, live, perplexity: settings.perplexity, paper };
}

async function page() {
  const frame = Object.assign(document.createElement("iframe"), {
    src: `${LAB}index.html#v=2&speed=max`,
    width: 1000,
    height: 600,
  });
  document.body.append(frame);
  const lab = await until(() => frame.contentDocument?.querySelector("tsne-lab:defined"));
  const inside = frame.contentWindow;
  inside.addEventListener("error", ({ message }) => errors.push(message));
  inside.addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  await lab.ready;
  await lab.reset();
  await press(lab, "Run");
  const end = await until(
    () => lab.snapshot().step === 500 && !lab.snapshot().running && lab.snapshot(),
  );
  await until(() => colours(lab) > 50);
  slide(lab, 33);
  await until(() => lab.snapshot().step > 600);

  await press(lab, "Change data");
  const click = inside.HTMLInputElement.prototype.click;
  inside.HTMLInputElement.prototype.click = () => {}; // Nobody is there to answer the picker.
  await press(lab, "Choose a file");
  inside.HTMLInputElement.prototype.click = click;
  const input = lab.shadowRoot.querySelector("input[type=file]");
  const chosen = new inside.DataTransfer();
  const rows = Array.from({ length: 30 }, (_, i) => `${i},5;${(i * i) % 7},25;é${i % 2}\r\n`);
  chosen.items.add(new inside.File(["\ufeffa;b;kind\r\n", ...rows], "table.csv"));
  input.files = chosen.files;
  input.dispatchEvent(new Event("change"));
  await press(lab, "Use this data");
  const { labels } = await until(() => lab.snapshot().points === 30 && lab.snapshot());

  await press(lab, "Embed");
  (await until(() => lab.shadowRoot.querySelector(".choice-cards button"))).click();
  const preview = await until(() =>
    lab.shadowRoot
      .querySelector("dialog iframe")
      ?.contentDocument?.querySelector("tsne-lab:defined"),
  );
  await until(() => preview.snapshot().points === 30 && colours(preview) > 20);
  await press(lab, "Close");

  inside.location.hash = document.querySelector("meta[name=link]").content;
  const linked = await until(
    () => lab.snapshot().step === 300 && lab.snapshot().points > 1000 && lab.snapshot(),
  );
  await lab.set({ align: true, algorithm: "umap", init: "spectral" });
  await lab.step(200);
  const umap = [...lab.snapshot().positions];
  await lab.set(JSON.parse(document.querySelector("meta[name=large]").content));
  await lab.step(80);
  return {
    umap,
    large: lab.snapshot().kl,
    kl: end.kl,
    live: end.live,
    labels: labels.slice(0, 2),
    positions: [...linked.positions],
  };
}

addEventListener("error", ({ message }) => errors.push(message));
const report = (body) => fetch("/", { method: "POST", body: JSON.stringify(body) });
try {
  await report({ embed: await embed(), page: await page(), errors });
} catch (error) {
  await report({ errors: [...errors, `${error}\n${error.stack}`] });
}
