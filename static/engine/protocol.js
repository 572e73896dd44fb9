/** What passes between the page and Python, over any transport. Each request has one reply. */

/** @import { Message } from "../locales/say.js" */
/**
 * @typedef {{ positions: Float32Array, dims: number, columns?: import("#protocol").Column[] }} Sketch a sample's has no columns
 * @typedef {{ stage: string | Message, share?: number, sketch?: Sketch }} Progress
 * @typedef {{ message: Message, edit?: string, line?: number }} Failure
 * @typedef {{ result?: any, progress?: Progress, error?: Failure }} Reply
 * @typedef {Record<string, { url: string, bytes: number }>} RuntimeFiles
 *
 * @typedef {{ type: "request", id: number, session: number, op: string, args: object }
 *   | { type: "close", session: number }} ToPython
 * @typedef {{ type: "loading", progress: Progress } | { type: "live" }
 *   | { type: "reply", id: number, reply: Reply } | { type: "dead", message: Message }} FromPython
 *
 * @typedef {(receive: (message: FromPython) => void) => { post(message: ToPython): void, close(): void }} Transport
 *   starts a Python, which says when it is live
 */

/** A failure to start, from where there is no catalogue to word it. */
export class CannotStart extends Error {
  /** @param {Message} reason */
  constructor(reason) {
    super(reason.code);
    this.reason = reason;
  }
}
