/** Flux's `${name}`, kustomize's `$(name)`, a Go template's `{{ … }}`, and Argo CD's `<path:…>`. */
const PLACEHOLDER = /\$\{[^{}]*\}|\$\([\w.-]+\)|\{\{.*?\}\}|<path:[^<>]*>/g;

/** Stands in a text for a placeholder. No name can hold it. */
export const ANY_TEXT = '\u{fffc}';

/** Whether a renderer has yet to fill in part of this text. */
export function hasPlaceholder(text: string): boolean {
  return withPlaceholdersMarked(text) !== text;
}

export function withPlaceholdersMarked(text: string): string {
  return text.replace(PLACEHOLDER, ANY_TEXT);
}

/** Whether `name` is what a text could become once its placeholders are filled in. */
export function couldBecome(text: string, name: string): boolean {
  const [first = '', ...others] = withPlaceholdersMarked(text).split(ANY_TEXT);
  const last = others.pop();
  if (last === undefined) return first === name;
  // Not a regex, which many placeholders would make slow.
  const reached = others.reduce((from, part) => {
    const at = from < 0 ? -1 : name.indexOf(part, from);
    return at < 0 ? -1 : at + part.length;
  }, first.length);
  return name.startsWith(first) && name.endsWith(last) && reached >= 0 && reached <= name.length - last.length;
}
