/**
 * A control that removes itself, as Cancel does, would drop the focus to the top of the page. This
 * gives it to the nearest element around that control that is still there.
 */
export function keepFocusWithin(root: HTMLElement): void {
  let lineage: HTMLElement[] = [];
  root.addEventListener("focusin", (event) => {
    lineage = event.composedPath().filter((part) => part instanceof HTMLElement);
  });
  const recover = () => {
    if (lineage[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const heir = lineage.find((element) => element.isConnected);
    if (!heir) return;
    if (!heir.hasAttribute("tabindex")) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  };
  new MutationObserver(recover).observe(root, { childList: true, subtree: true });
}
