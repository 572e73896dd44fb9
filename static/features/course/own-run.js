/** The digits, mapped by the student's own code. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { DATA_SETS } from "#catalogue";
import { say } from "../../locales/say.js";
import { fetchArchive } from "../../session/live/gallery-files.js";
import { button, select } from "../../ui/controls.js";
import { count } from "../../ui/format.js";
import { over, picture } from "./picture.js";
import { verdict } from "./python.js";
import { workshop } from "./workshop.js";

const SIZES = [500, DATA_SETS.digits.shape[0]];
const FRAME_SECONDS = 0.05;

/**
 * @param {import("./work.js").Work} work
 * @param {import("../../ui/component.js").Scope} scope
 */
export function ownRun(work, scope) {
  const points = signal(SIZES[0]);
  const problem = signal("");
  const isDone = signal(false);
  const frame = signal(
    /** @type {{ step: number, positions: Float32Array, groups: number[] } | null} */ (null),
  );
  const canvas = picture(scope, say("homework.own_map"), "0123456789", over, () => frame.value);

  /** @param {import("../../engine/client.js").Session["call"]} call */
  async function steps(call) {
    const archive = await fetchArchive("digits", {});
    const groups = await call("start_code", {
      code: work.code.peek(),
      archive,
      points: points.peek(),
    });
    const advance = () => call("advance_code", { seconds: FRAME_SECONDS });
    for (let next = await advance(); next; next = await advance())
      frame.value = { ...next, groups };
    isDone.value = true;
  }

  function run() {
    [frame.value, problem.value, isDone.value] = [null, "", false];
    workshop.use("run", steps).catch((error) => {
      problem.value = error.message;
    });
  }

  return () => {
    const user = workshop.user.value;
    const step = frame.value?.step;
    const isReady = Object.keys(work.code.value).every((part) => work.hasPassed(part));
    const idle = isReady ? say("homework.ready") : say("homework.not_ready");
    return html`<div class="own-map">${step ? canvas : html`<p class="covered">${user === "run" ? say("homework.finding_p") : idle}</p>`}</div>
      <div class="actions">${button(user === "run" ? say("homework.stop") : say("homework.run"), user === "run" ? workshop.stop : run, { primary: true, disabled: user ? user !== "run" : !isReady })}
        ${select(
          say("homework.digits"),
          SIZES.map((size) => [size, count(size)]),
          points.value,
          (size) => {
            points.value = Number(size);
          },
        )}
        <span class="about">${step ? say("homework.step", { step }) : nothing}</span></div>
      <div role="status">${problem.value ? html`<p class="verdict wrong">${problem.value}</p>` : isDone.value ? verdict(true, say("homework.done")) : nothing}</div>`;
  };
}
