/** The code in the editor or the drawing on the pad, kept in step with its item. */
import { batch, signal, untracked } from "@preact/signals-core";
import { checkedValue } from "../../formats/kept-items.js";
import { say } from "../../locales/say.js";
import { OpenItem } from "./open-item.js";

/** @param {object} value */
const isEmpty = (value) => !Object.keys(value).length;

export class KeptDraft {
  open;
  #store;
  #kind;
  #draft;

  /**
   * @param {import("./work-store.js").WorkStore} store
   * @param {"code" | "drawing"} kind
   * @param {import("@preact/signals-core").Signal<any>} draft
   */
  constructor(store, kind, draft) {
    this.#store = store;
    this.#kind = kind;
    this.#draft = draft;
    this.open = signal(this.#opened({}));
  }

  get isEmpty() {
    return isEmpty(this.#draft.peek());
  }

  /** @param {import("../../formats/kept-items.js").Kept} kept */
  takeUp({ item, value: stored }) {
    const value = checkedValue(this.#kind, stored, item.name);
    batch(() => {
      this.open.value = this.#opened(value, item);
      this.#draft.value = value;
    });
  }

  /** For an effect. */
  keep() {
    const { value } = this.#draft;
    const open = this.open.peek();
    if (!isEmpty(value) || !isEmpty(open.value)) untracked(() => open.set(value));
  }

  /**
   * @param {object} value
   * @param {import("../../formats/kept-items.js").Item} [item]
   * @returns {OpenItem<object>}
   */
  #opened(value, item) {
    const kind = this.#kind;
    /** @type {import("./open-item.js").Binding<object>} */
    const binding = {
      about: () => ({ kind, name: item?.name ?? say(`work.kind.${kind}`), key: "" }),
      pack: (draft) => (isEmpty(draft) ? undefined : draft),
      unpack: (stored) => stored,
    };
    return new OpenItem(this.#store, binding, value, item);
  }
}
