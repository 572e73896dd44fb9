/**
 * Puts a view's own picture and controls in place of the map's, for as long as the view is open.
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 * @param {import("../../session/store.js").StandIn} standIn
 */
export function standInForMap(lab, scope, standIn) {
  let isOpen = true;
  // The layout is being drawn, and must finish before it is changed.
  queueMicrotask(() => {
    if (!isOpen) return;
    // Steps that a link or a script asked for are still wanted, however late the view has loaded.
    if (lab.state.running.peek()) lab.pause();
    lab.view.standIn.value = standIn;
  });
  scope.onClose(() => {
    isOpen = false;
    lab.view.standIn.value = null;
  });
}
