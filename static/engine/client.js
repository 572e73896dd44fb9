import { signal } from "@preact/signals-core";
import { say } from "../locales/say.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Message } from "../locales/say.js" */
/** @import { Operations } from "#protocol" */
/** @import { Failure, FromPython, Progress, Reply, Transport } from "./protocol.js" */
/**
 * @typedef {{ state: "idle" | "live" } | { state: "loading", progress: Progress }
 *   | { state: "failed", message: Message }} Status
 * @typedef {{ signal?: AbortSignal, onProgress?(progress: Progress): void }} Watch
 * @typedef {ReturnType<Engine["openSession"]>} Session
 */

const SILENCE_LIMIT_MS = 45_000;
/** Below this, giving memory back isn't worth a new start. */
const SPARE_BYTES = 250e6;

/** Python refused a request, and is still alive. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor({ message, edit, line }) {
    super(say(message));
    this.code = message.code;
    this.edit = edit;
    this.line = line;
  }
}

/** Python is gone, and with it every run that it held. */
export class EngineFailure extends Error {}

/** One Python, seen from the page. */
export class Engine {
  /** @type {Signal<Status>} */
  status = signal({ state: "idle" });
  /** Counts the Pythons that have ended. A session is empty again after each. */
  generation = 0;
  #transport;
  #silenceMs;
  /** @type {ReturnType<Transport> | null} */
  #channel = null;
  /** @type {Map<number, { resolve(reply: Reply): void, reject(error: Error): void }>} */
  #pending = new Map();
  /** What each session needs now. @type {Map<number, number>} */
  #bytes = new Map();
  #mostBytes = 0;
  #lastId = 0;
  #lastNews = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;

  /**
   * @param {Transport} transport
   * @param {number} silenceMs after which Python is taken for dead
   */
  constructor(transport, silenceMs = SILENCE_LIMIT_MS) {
    this.#silenceMs = silenceMs;
    this.#transport = transport;
  }

  /** Starts Python, unless it is live or on its way. */
  boot() {
    if (this.#channel) return;
    const { generation } = this;
    this.#channel = this.#transport(
      (message) => generation === this.generation && this.#receive(message),
    );
    this.status.value = { state: "loading", progress: { stage: "python.downloading", share: 0 } };
    this.#expectNews();
  }

  /** Starts Python, and waits for it. @returns {Promise<void>} */
  whenLive() {
    this.boot();
    let stop = () => {};
    return new Promise((resolve, reject) => {
      stop = this.status.subscribe((status) => {
        if (status.state === "live") resolve(undefined);
        if (status.state === "failed") reject(new EngineFailure(say(status.message)));
      });
    }).finally(stop);
  }

  /** A Python `Session` of its own. */
  openSession() {
    const session = ++this.#lastId;
    return {
      /**
       * Keeps an operation going until it has a result. An abort takes effect between its slices.
       * @template {keyof Operations} Name
       * @param {Name} op
       * @param {Parameters<Operations[Name]>[0]} args
       * @param {Watch} [watch]
       * @returns {Promise<ReturnType<Operations[Name]>>}
       */
      call: async (op, args, { signal, onProgress } = {}) => {
        for (let isFirst = true; ; isFirst = false) {
          signal?.throwIfAborted();
          const reply = await this.#request(session, isFirst ? op : "resume", isFirst ? args : {});
          if (reply.error) throw new Refusal(reply.error);
          if (!reply.progress) return reply.result;
          onProgress?.(reply.progress);
        }
      },
      /** Says how much memory it is about to need. @param {number} bytes */
      reserve: (bytes) => {
        this.#bytes.set(session, bytes);
        this.#mostBytes = Math.max(this.#mostBytes, this.#reservedBytes());
      },
      close: () => {
        this.#bytes.delete(session);
        this.#channel?.post({ type: "close", session });
      },
    };
  }

  /** A heap never shrinks, so only a new Python gives back what large data took. */
  giveMemoryBack() {
    const needed = this.#reservedBytes();
    if (this.#channel && this.#mostBytes > SPARE_BYTES + 3 * needed) this.#replace();
  }

  /**
   * Python can't be interrupted, so it is replaced if the work in hand goes on for too long.
   * @param {number} patienceMs
   */
  interruptAfter(patienceMs) {
    const [id] = this.#pending.keys();
    const leftMs = patienceMs - (performance.now() - this.#lastNews);
    setTimeout(() => this.#pending.has(id) && this.#replace(), leftMs);
  }

  /** Ends Python, whatever it is doing. */
  stop() {
    this.generation++;
    this.#channel?.close();
    this.#channel = null;
    this.#mostBytes = 0;
    clearTimeout(this.#watchdog);
    for (const { reject } of this.#pending.values())
      reject(new EngineFailure(say("python.was_stopped")));
    this.#pending.clear();
  }

  #replace() {
    this.stop();
    this.boot();
  }

  #reservedBytes() {
    return [...this.#bytes.values()].reduce((sum, bytes) => sum + bytes, 0);
  }

  /**
   * @param {number} session
   * @param {string} op
   * @param {object} args
   * @returns {Promise<Reply>}
   */
  #request(session, op, args) {
    return new Promise((resolve, reject) => {
      if (this.status.peek().state !== "live") throw new EngineFailure(say("python.was_stopped"));
      const id = ++this.#lastId;
      this.#channel?.post({ type: "request", id, session, op, args });
      this.#pending.set(id, { resolve, reject });
      if (this.#pending.size === 1) this.#expectNews();
    });
  }

  /** @param {FromPython} message */
  #receive(message) {
    if (message.type === "dead") return this.#fail(message.message);
    if (message.type === "loading")
      this.status.value = { state: "loading", progress: message.progress };
    else if (message.type === "live") this.status.value = { state: "live" };
    else {
      this.#pending.get(message.id)?.resolve(message.reply);
      this.#pending.delete(message.id);
    }
    this.#expectNews();
  }

  #expectNews() {
    this.#lastNews = performance.now();
    clearTimeout(this.#watchdog);
    if (this.status.peek().state === "live" && !this.#pending.size) return;
    this.#watchdog = setTimeout(() => this.#fail({ code: "python.silent" }), this.#silenceMs);
  }

  /** @param {Message} message */
  #fail(message) {
    this.stop();
    this.status.value = { state: "failed", message };
  }
}
