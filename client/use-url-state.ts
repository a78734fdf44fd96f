import { useSearchParams } from 'next/navigation';

/** One query parameter as state, so that back, reload and sharing work. Empty means absent. */
export function useUrlState(name: string, fallback = ''): [string, (value: string) => void] {
  const value = useSearchParams().get(name) ?? fallback;
  return [value, (next) => changeUrl({ [name]: next === fallback ? '' : next })];
}

/** `useUrlState` for one of a few values. An address can hold anything, and any other value counts as none. */
export function useUrlChoice<Value extends string>(
  name: string,
  choices: readonly { readonly value: Value }[],
  fallback: NoInfer<Value>,
): [Value, (value: Value) => void] {
  const [given, set] = useUrlState(name, fallback);
  return [choices.find(({ value }) => value.toLowerCase() === given.toLowerCase())?.value ?? fallback, set];
}

/** `push` makes a step that Back undoes: use it for a choice, and not for a keystroke. */
export function changeUrl(changes: Readonly<Record<string, string | null | undefined>>, mode?: 'push'): void {
  const url = new URL(window.location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  window.history[mode === 'push' ? 'pushState' : 'replaceState'](null, '', url);
}
