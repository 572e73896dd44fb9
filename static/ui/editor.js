import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

/** The page's own colours, so that both themes work. */
const highlight = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: [tags.string, tags.comment], color: "var(--pull)" },
  { tag: [tags.number, tags.bool], color: "var(--push)" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
]);
const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--code)" },
  ".cm-gutters": { background: "var(--ground)", color: "var(--soft)", border: "none" },
  ".cm-cursor": { borderLeftColor: "var(--ink)" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--accent) 9%, transparent)" },
  ".cm-selectionBackground": {
    background: "color-mix(in srgb, var(--accent) 25%, transparent) !important",
  },
});

/**
 * Tab indents, so Escape is the way out. With no `onChange`, the code can only be read.
 * @param {{ code: string, label: string, root: Document | ShadowRoot, onChange?(code: string): void, onApply?(): void, onLeave?(): void }} options
 */
export function createEditor({ code, label, root, onChange, onApply, onLeave }) {
  /**
   * @param {string} key
   * @param {() => void} [action]
   */
  const bound = (key, action) => ({
    key,
    run() {
      action?.();
      return true;
    },
  });
  const editing = keymap.of([indentWithTab, bound("Mod-Enter", onApply), bound("Escape", onLeave)]);
  const view = new EditorView({
    doc: code,
    root,
    extensions: [
      onChange ? [editing, highlightActiveLine()] : EditorState.readOnly.of(true),
      minimalSetup,
      lineNumbers(),
      python(),
      indentUnit.of("    "),
      syntaxHighlighting(highlight),
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(
        (update) => update.docChanged && onChange?.(update.state.doc.toString()),
      ),
    ],
  });
  return {
    dom: view.dom,
    destroy: () => view.destroy(),
    /** @param {string} text */
    show(text) {
      if (text === view.state.doc.toString()) return;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    },
    /**
     * Puts the caret at a line's end, where typing mends it and erases nothing.
     * @param {number} number
     */
    goToLine(number) {
      const { to } = view.state.doc.line(Math.max(1, Math.min(number, view.state.doc.lines)));
      view.dispatch({ selection: { anchor: to }, scrollIntoView: true });
    },
  };
}
