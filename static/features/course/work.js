/** The work of the student who is signed in. All of a browser's tabs have the same one. */
import { batch, computed, effect, signal, untracked } from "@preact/signals-core";
import { STARTERS } from "#course";
import { studentKey } from "../../formats/kept-items.js";
import { say } from "../../locales/say.js";
import { OpenItem } from "../kept-work/open-item.js";
import { WorkStore } from "../kept-work/work-store.js";
import { canTakeIn, filledIn, hasBegun, merge, named, newStudent } from "./student.js";

/** @import { Item } from "../../formats/kept-items.js" */
/** @import { Entry, Student } from "./student.js" */
/** @typedef {{ item: Item, value: Student }} KeptStudent */

/** A part is right only while those that it calls are. @type {Record<string, string[]>} */
const CALLS = { gradient: ["similarities"] };

/** @param {Student} student */
const about = ({ name, seed }) => ({
  kind: /** @type {const} */ ("course"),
  name: name || say("homework.unnamed", { seed }),
  key: studentKey(name),
});

export class Work {
  #student = signal(newStudent());
  name = computed(() => this.#student.value.name);
  seed = computed(() => this.#student.value.seed);
  entries = computed(() => this.#student.value.entries);
  hasBegun = computed(() => hasBegun(this.#student.value));
  #ownCode = computed(() => this.#student.value.code);
  code = computed(() => ({ ...STARTERS, ...this.#ownCode.value }));
  /** Counts the changes of student, after which nothing of the last may stay on screen. */
  turn = signal(0);
  #hasStorage = signal(true);
  #isRefused = signal(false);
  /** False where there is no storage, or it refused the last change. */
  isKept = computed(() => this.#hasStorage.value && !this.#isRefused.value);
  #store = new WorkStore();
  /** @type {import("@preact/signals-core").Signal<OpenItem<Student> | null>} */
  #open = signal(null);
  #id = computed(() => this.#open.value?.item.value?.id ?? "");
  isAtRisk = computed(() => !this.#hasStorage.value || !!this.#open.value?.isAtRisk.value);
  /** Everyone's work in this browser, newest first. */
  #all = signal(/** @type {KeptStudent[]} */ ([]));
  /** Work that may be theirs too: it has no name, or their own. */
  offers = computed(() => {
    const own = this.#student.value;
    return this.#all.value
      .filter(({ item, value }) => item.id !== this.#id.value && hasBegun(value))
      .filter(({ value }) => ["", studentKey(own.name)].includes(studentKey(value.name)))
      .map((kept) => ({ ...kept, canBeAdded: canTakeIn(own, kept.value) }));
  });
  /** Where the id of the student who is signed in is noted. */
  #signedIn = `${this.#store.name} student`;
  /** @type {Promise<unknown>} */
  #busy = Promise.resolve();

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
    this.#busy = Promise.allSettled([this.#busy, judging]);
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

  /**
   * Signs in, or corrects the name. The work on screen takes the name, unless the name has work of
   * its own and this has no name or is empty. Whichever isn't on screen is then offered.
   * @param {string} name
   */
  giveName(name) {
    return this.#inTurn(async () => {
      const now = this.#student.peek();
      const id = this.#id.peek();
      const [known] = (await this.#workOf(name)).filter(({ item }) => item.id !== id);
      if (!known || (now.name && hasBegun(now))) return this.#replace(named(now, name));
      this.#begin(known);
      if (id && !hasBegun(now)) await this.#store.remove(id);
    });
  }

  /**
   * Adds offered work to theirs. Where that would lose any of it, goes on with it, and offers theirs.
   * @param {string} id
   */
  take(id) {
    return this.#inTurn(async () => {
      const own = this.#student.peek();
      const other = await this.#read(id);
      if (!other) return;
      if (canTakeIn(own, other.value)) {
        await this.#replace(filledIn(own, other.value));
        if (this.isKept.peek()) await this.#store.remove(id);
      } else {
        this.#begin(other);
        await this.#replace(named(filledIn(other.value, own), own.name));
      }
    });
  }

  /** @param {boolean} isCleared whether their work is removed from this browser too */
  signOut(isCleared) {
    return this.#inTurn(async () => {
      const theirs = (await this.#workOf(this.name.peek())).map(({ item }) => item.id);
      const ids = new Set([this.#id.peek(), ...theirs]);
      this.#begin();
      if (!this.#hasStorage.peek()) return;
      localStorage.setItem(this.#signedIn, "");
      for (const id of isCleared ? ids : []) await this.#store.remove(id);
    });
  }

  /** Brings back the student who is signed in, and keeps each change from then on. */
  async keep() {
    try {
      await this.#store.open();
      const asked = new URLSearchParams(location.search).get("student");
      if (asked) history.replaceState(null, "", location.pathname + location.hash);
      const id = asked ?? localStorage.getItem(this.#signedIn) ?? this.#store.find("course")?.id;
      this.#begin(await this.#read(id ?? ""));
    } catch {
      this.#hasStorage.value = false;
      return;
    }
    effect(() => {
      if (this.#id.value) localStorage.setItem(this.#signedIn, this.#id.value);
    });
    effect(() => {
      this.#store.items.value;
      untracked(() => this.#catchUp());
    });
    const follow = () => this.#inTurn(() => this.#followOtherTabs());
    addEventListener("storage", ({ key }) => key === this.#signedIn && follow());
    // A page that the Back button brings back has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && follow());
  }

  /**
   * A change of student waits until the last one's answers are judged and stored.
   * @param {() => Promise<unknown>} change
   */
  #inTurn(change) {
    const done = this.#busy.then(() => this.#open.peek()?.sync()).then(change);
    this.waitFor(done);
    return done;
  }

  async #followOtherTabs() {
    const id = localStorage.getItem(this.#signedIn) ?? "";
    if (id === this.#id.peek()) return;
    const kept = await this.#read(id);
    if (id === localStorage.getItem(this.#signedIn)) this.#begin(kept);
  }

  /** With what has been written or removed, in any tab. */
  async #catchUp() {
    const open = this.#open.peek();
    const id = this.#id.peek();
    if (open?.isBehind) open.sync();
    // This doesn't wait its turn, as an answer that is being judged would bring cleared work back.
    if (id && !(await this.#read(id)) && id === this.#id.peek()) this.#begin();
    const items = this.#store.items.peek();
    const all = await this.#readAll();
    if (items === this.#store.items.peek()) this.#all.value = all;
  }

  /**
   * @param {string} id
   * @returns {Promise<KeptStudent | undefined>}
   */
  async #read(id) {
    const kept = await this.#store.read(id);
    return kept?.item.kind === "course" ? kept : undefined;
  }

  async #readAll() {
    const inHand = new Map(this.#all.peek().map((kept) => [kept.item.id, kept]));
    const items = this.#store.items.peek().filter(({ kind }) => kind === "course");
    const all = await Promise.all(
      items.map(({ id, revision }) =>
        inHand.get(id)?.item.revision === revision ? inHand.get(id) : this.#read(id),
      ),
    );
    return all.filter((kept) => !!kept);
  }

  /** Not by the item's key, which for earlier work with no name is its seed. @param {string} name */
  async #workOf(name) {
    const all = name ? await this.#readAll() : [];
    return all.filter(({ value }) => studentKey(value.name) === studentKey(name));
  }

  /** @param {KeptStudent} [kept] */
  #begin(kept) {
    const student = kept?.value ?? newStudent();
    /** @type {OpenItem<Student>} */
    const open = new OpenItem(
      this.#store,
      {
        about,
        pack: (value) => value,
        unpack: (value) => value,
        merge,
        show: (value) => {
          if (this.#open.peek() === open) this.#student.value = value;
        },
      },
      student,
      kept?.item,
    );
    batch(() => {
      this.#open.value = open;
      this.#student.value = student;
      this.#isRefused.value = false;
      this.turn.value++;
    });
  }

  /** Its name in the list of all kept work follows. @param {Student} student */
  async #replace(student) {
    await this.#change(student);
    const id = this.#id.peek();
    if (id && this.isKept.peek()) await this.#store.rename(id, about(student).name);
  }

  /** @param {Partial<Student>} changes */
  async #change(changes) {
    const open = this.#open.peek();
    this.#student.value = { ...this.#student.peek(), ...changes };
    open?.set(this.#student.peek());
    await open?.sync();
    if (open && open === this.#open.peek()) this.#isRefused.value = open.isAtRisk.peek();
  }
}
