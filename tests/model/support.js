/** The page's model with no page: a `Lab` on the built site's files, and the engine that it ships. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ON_DEMAND, RUNTIME } from "#runtime";
import { inProcess, ROOT, startPython } from "../../py/sitebuild/node/python.js";
import { Engine } from "../../static/engine/client.js";
import { fromFragment } from "../../static/formats/link.js";
import { Lab } from "../../static/session/lab.js";
import { snapshotOf } from "../../static/session/snapshot.js";

const ASSETS = process.env.TSNELAB_ASSETS ?? join(ROOT, "dist", "assets");

/** Files at addresses of the tests' own. */
export const served = new Map();
globalThis.fetch = async (address) => {
  const [, asset] = String(address).split("/static/engine/");
  const body = asset ? readFileSync(join(ASSETS, asset)) : served.get(address);
  return new Response(body, { status: body === undefined ? 404 : 200 });
};

export const fixture = (name) => readFileSync(join(ROOT, "tests/fixtures", name), "utf8");

export async function realPython() {
  const pyodide = await startPython([]);
  const archives = pyodide.pyimport("runpy").run_path("py/sitebuild/in_pyodide/archives.py");
  for (const path of [RUNTIME.numpy.path, RUNTIME.engine.path, ON_DEMAND.tables])
    archives.get("unpack")(new Uint8Array(readFileSync(join(ASSETS, path))));
  const another = () => new Engine(inProcess(pyodide));
  return { pyodide, shared: another(), another };
}

/** A lab that has opened a link, for one test. */
export async function openLab(t, engines, fragment = "") {
  const lab = new Lab(engines, () => {});
  lab.setConnected(true);
  t.after(() => lab.setConnected(false));
  await lab.ready();
  lab.set(fromFragment(fragment).settings, { opening: {} });
  lab.allow();
  await lab.settled();
  return lab;
}

export async function step(lab, steps) {
  lab.step(steps);
  await lab.settled();
  return snapshotOf(lab);
}

export const until = (signal, holds) =>
  new Promise((resolve) => signal.subscribe((value) => holds(value) && resolve(value)));

export const csv = (rows, name = "table.csv") =>
  new File(
    [
      "a,b,kind\n",
      ...Array.from({ length: rows }, (_, i) => `${i}.5,${(i * i) % 11}.25,k${i % 2}\n`),
    ],
    name,
  );
