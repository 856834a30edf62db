/**
 * Keeps a key press from the site, up to its release. A held Enter would submit the form once the title has the
 * focus, and Esc cancels an edit in a review queue.
 */
export function swallowKey(press: KeyboardEvent): void {
  const released = new AbortController();
  const swallow = (event: KeyboardEvent): void => {
    if (event.key !== press.key) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === "keyup") released.abort();
  };
  swallow(press);
  for (const type of ["keydown", "keypress", "keyup"] as const)
    window.addEventListener(type, swallow, { capture: true, signal: released.signal });
  window.addEventListener("blur", () => released.abort(), { signal: released.signal });
}

/** Gives a function that puts the focus and the caret back where they are now. */
export function rememberFocus(): () => void {
  const focused = document.activeElement as HTMLElement | null;
  const selection = getSelection();
  // A text field keeps its own caret, but a rich editor's is the document's selection, which moves with the focus.
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = (focused?.isContentEditable && selection) || {};
  return () => {
    focused?.focus();
    if (anchorNode?.isConnected && focusNode?.isConnected)
      selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  };
}
