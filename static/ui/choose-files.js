/** In place of the kinds of file to accept, it asks for a whole folder. */
export const FOLDER = "/";

/**
 * The input stays in the page, as iOS may otherwise collect it while its picker is open.
 * @param {{ root: ShadowRoot | null }} within
 * @param {(files: File[]) => unknown} onChoose
 */
export function chooseFiles({ root }, onChoose, accept = "") {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    hidden: true,
    ...(accept === FOLDER ? { webkitdirectory: true } : { accept }),
  });
  input.onchange = () => input.files?.length && onChoose([...input.files]);
  root?.querySelector("input[type=file]")?.remove();
  (root?.querySelector("dialog") ?? root)?.append(input);
  input.click();
}
