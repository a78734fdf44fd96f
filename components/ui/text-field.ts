/** Whether a key or a paste is meant for a field or an editor, and not for the page. */
export function isInTextField({ target }: Event): boolean {
  return target instanceof Element && target.closest('input, textarea, select, .monaco-editor') !== null;
}
