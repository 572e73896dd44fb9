/** Python in a notebook's kernel. py/tsnelab/notebook/wire.py is the other end. */

/** @import { Transport } from "./protocol.js" */
/**
 * @typedef {object} WidgetModel the part of anywidget's that is used
 * @property {(content: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (content: any, buffers: DataView<ArrayBuffer>[]) => void) => void} on
 * @property {(event: string, listener: (content: any, buffers: DataView<ArrayBuffer>[]) => void) => void} off
 */

const ARRAYS = { f4: Float32Array, f8: Float64Array, i4: Int32Array, u1: Uint8Array };
/** A Jupyter server drops the connection of a page that sends it 10 MB at once. */
const PIECE_BYTES = 4e6;

/**
 * A message is JSON, then a line feed, then its arrays.
 * @param {WidgetModel} model
 * @param {object} message
 */
export function send(model, message) {
  /** @type {Uint8Array[]} */
  const parts = [];
  const json = JSON.stringify(message, (_key, value) => {
    const type = Object.entries(ARRAYS).find(([, Kind]) => value instanceof Kind)?.[0];
    if (!type) return value;
    parts.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return { $array: type, length: value.length };
  });
  parts.unshift(new TextEncoder().encode(`${json}\n`));
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => {
    whole.set(part, at);
    return at + part.length;
  }, 0);
  for (let at = 0; at < whole.length; at += PIECE_BYTES)
    model.send({ isLast: at + PIECE_BYTES >= whole.length }, undefined, [
      whole.buffer.slice(at, at + PIECE_BYTES),
    ]);
}

/**
 * As Pyodide would give it: typed arrays, and `undefined` for None.
 * @param {any} value
 * @param {DataView<ArrayBuffer>[]} buffers
 * @returns {any}
 */
export function unpacked(value, buffers) {
  if (typeof value !== "object" || !value) return value ?? undefined;
  if (Array.isArray(value)) return value.map((item) => unpacked(item, buffers));
  if ("$number" in value) return Number(value.$number);
  if (!("$array" in value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, unpacked(item, buffers)]),
    );
  const { buffer, byteOffset, byteLength } = buffers[value.buffer];
  return new (Reflect.get(ARRAYS, value.$array))(buffer.slice(byteOffset, byteOffset + byteLength));
}

/**
 * Every view of a widget hears every reply, so each Python has a channel of its own.
 * @param {WidgetModel} model
 * @returns {Transport}
 */
export const kernelTransport = (model) => (receive) => {
  const channel = Math.random().toString(36).slice(2);
  /**
   * @param {any} content
   * @param {DataView<ArrayBuffer>[]} buffers
   */
  const listener = (content, buffers) =>
    content.channel === channel && receive(unpacked(content, buffers));
  model.on("msg:custom", listener);
  send(model, { type: "hello", channel });
  return {
    post: (message) => send(model, { ...message, channel }),
    close() {
      model.off("msg:custom", listener);
      send(model, { type: "goodbye", channel });
    },
  };
};
