/** One student's answers and code. Each student is an item of their own in the browser. */
import { batch, computed, effect, signal, untracked } from "@preact/signals-core";
import { STARTERS } from "#course";
import { studentKey } from "../../formats/kept-items.js";
import { say } from "../../locales/say.js";
import { OpenItem } from "../kept-work/open-item.js";
import { WorkStore } from "../kept-work/work-store.js";

/**
 * @typedef {{ name: string, answer: string, isRight: boolean }} Entry an attempt at the exercise of that name
 * @typedef {object} Student
 * @property {string} name empty until they have given it
 * @property {string} seed
 * @property {Entry[]} entries oldest first
 * @property {Record<string, string>} code of the parts that they have changed
 * @property {Record<string, string>} passed the code of each part as it was when it last passed
 */

/** A part is right only while those that it calls are. @type {Record<string, string[]>} */
const CALLS = { gradient: ["similarities"] };

/** @returns {Student} */
const newStudent = (name = "") => ({
  name,
  seed: name || String(1000 + Math.floor(9000 * Math.random())),
  entries: [],
  code: {},
  passed: {},
});

/**
 * One student's work in two tabs. Undefined if both have changed one function.
 * @param {Student} base
 * @param {Student} mine
 * @param {Student} theirs
 * @returns {Student | undefined}
 */
function merge(base, mine, theirs) {
  const changed = Object.keys(mine.code).filter((part) => mine.code[part] !== base.code[part]);
  const clashes = changed.some(
    (part) => ![base.code[part], mine.code[part]].includes(theirs.code[part]),
  );
  if (clashes || mine.seed !== theirs.seed) return undefined;
  return {
    name: mine.name || theirs.name,
    seed: mine.seed,
    entries: [...theirs.entries, ...mine.entries.slice(base.entries.length)],
    code: { ...theirs.code, ...Object.fromEntries(changed.map((part) => [part, mine.code[part]])) },
    passed: { ...mine.passed, ...theirs.passed },
  };
}

export class Work {
  #student = signal(newStudent());
  name = computed(() => this.#student.value.name);
  seed = computed(() => this.#student.value.seed);
  entries = computed(() => this.#student.value.entries);
  #ownCode = computed(() => this.#student.value.code);
  code = computed(() => ({ ...STARTERS, ...this.#ownCode.value }));
  /** Counts the changes of student, after which nothing of the last may stay on screen. */
  turn = signal(0);
  hasStorage = signal(true);
  #store = new WorkStore();
  /** @type {import("@preact/signals-core").Signal<OpenItem<Student> | null>} */
  #open = signal(null);
  isAtRisk = computed(() => !this.hasStorage.value || !!this.#open.value?.isAtRisk.value);
  /** Where the id of the student who is signed in is noted. */
  #signedIn = `${this.#store.name} student`;
  /** @type {Promise<unknown>} */
  #judging = Promise.resolve();

  /** @param {string} exercise */
  attempts(exercise) {
    return this.entries.value.filter(({ name }) => name === exercise);
  }

  /**
   * @param {string} part
   * @returns {boolean}
   */
  hasPassed(part) {
    const isRight = this.#student.value.passed[part] === this.code.value[part];
    return isRight && (CALLS[part] ?? []).every((other) => this.hasPassed(other));
  }

  /**
   * An answer is kept once it has been judged, so a change of student waits for that.
   * @param {Promise<unknown>} judging
   */
  waitFor(judging) {
    this.#judging = Promise.allSettled([this.#judging, judging]);
  }

  /** @param {Entry} entry */
  answer(entry) {
    this.#change({ entries: [...this.entries.peek(), entry] });
  }

  /**
   * @param {string} part
   * @param {string} code
   */
  write(part, code) {
    this.#change({ code: { ...this.#ownCode.peek(), [part]: code } });
  }

  /**
   * @param {string} part
   * @param {string} code "" if it failed
   */
  pass(part, code) {
    const passed = { ...this.#student.peek().passed, [part]: code };
    // Its check runs theirs first.
    for (const other of code ? (CALLS[part] ?? []) : []) passed[other] = this.code.peek()[other];
    this.#change({ passed });
  }

  /** Goes to a student's own work. Work that was done with no name becomes theirs. @param {string} name */
  async signIn(name) {
    await this.#judging;
    const now = this.#student.peek();
    if (studentKey(name) === studentKey(now.name)) return;
    const known = this.#store.find("course", studentKey(name));
    if (known) return this.#takeUp(known.id);
    if (now.name) this.#begin(newStudent());
    // Answers are to one seed's questions, so a name that comes after them leaves the seed as it is.
    this.#change(this.entries.peek().length ? { name } : { name, seed: name });
    await this.#open.peek()?.sync();
    const id = this.#open.peek()?.item.peek()?.id;
    if (id) await this.#store.rename(id, name);
  }

  /** @param {boolean} isCleared whether their work is removed from this browser too */
  async signOut(isCleared) {
    await this.#judging;
    const open = this.#open.peek();
    const { name } = this.#student.peek();
    await open?.sync();
    const id = open?.item.peek()?.id;
    this.#begin(newStudent());
    for (const item of isCleared ? this.#store.items.peek() : []) {
      const isTheirs = item.id === id || (name && item.key === studentKey(name));
      if (item.kind === "course" && isTheirs) await this.#store.remove(item.id);
    }
  }

  /** Brings back the student who is signed in, and keeps each change from then on. */
  async keep() {
    try {
      await this.#store.open();
      const asked = new URLSearchParams(location.search).get("student");
      const noted = sessionStorage.getItem(this.#signedIn) ?? localStorage.getItem(this.#signedIn);
      if (asked) history.replaceState(null, "", location.pathname + location.hash);
      await this.#takeUp(asked ?? noted ?? this.#store.find("course")?.id ?? "");
    } catch {
      this.hasStorage.value = false;
      return;
    }
    effect(() => {
      const id = this.#open.value?.item.value?.id ?? "";
      for (const storage of [sessionStorage, localStorage]) storage.setItem(this.#signedIn, id);
    });
    effect(() => {
      const open = this.#open.value;
      if (open?.isBehind) untracked(() => open.sync());
    });
  }

  /** @param {string} id */
  async #takeUp(id) {
    const kept = await this.#store.read(id);
    if (kept?.item.kind === "course") this.#begin(kept.value, kept.item);
    else this.#begin(newStudent());
  }

  /**
   * @param {Student} student
   * @param {import("../../formats/kept-items.js").Item} [item]
   */
  #begin(student, item) {
    /** @type {OpenItem<Student>} */
    const open = new OpenItem(
      this.#store,
      {
        about: ({ name, seed }) => ({
          kind: "course",
          name: name || say("homework.unnamed", { seed }),
          key: studentKey(name || seed),
        }),
        pack: (value) => value,
        unpack: (value) => value,
        merge,
        show: (value) => {
          if (this.#open.peek() === open) this.#student.value = value;
        },
      },
      student,
      item,
    );
    batch(() => {
      this.#open.value = open;
      this.#student.value = student;
      this.turn.value++;
    });
  }

  /** @param {Partial<Student>} changes */
  #change(changes) {
    this.#student.value = { ...this.#student.peek(), ...changes };
    this.#open.peek()?.set(this.#student.peek());
  }
}
