import clsx from 'clsx';
import { Search as SearchIcon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { graphql } from '@/client/generated';
import { hrefWith, objectHref, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { Name } from '@/components/ui/text';
import { isInTextField } from '@/components/ui/text-field';
import { questionsFor, type Suggestion } from './suggestions';

const SearchQuery = graphql(`
  query Search($view: ViewInput!, $text: String!) {
    state(view: $view) { search(text: $text, first: 10) { totalCount items { ref { ...RefFields } } } }
  }
`);

/** One box for any object, host, URL or prefix. It is on every page, which a combobox library would make heavier. */
export function Search(): ReactNode {
  const router = useRouter();
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const [typed, setTyped] = useState('');
  const [isFocused, setFocused] = useState(false);
  const [position, setPosition] = useState(0);
  const text = typed.trim();
  const [isEntered, setEntered] = useState(false);
  const { data, error, isCurrent } = useViewQuery(SearchQuery, { text }, { pause: !text });
  const found = isCurrent ? data?.state.search : undefined;
  const suggestions: Suggestion[] = [
    ...questionsFor(text),
    ...(found?.items ?? []).map(({ ref }) => ({ kind: ref.kindLabel, label: refName(ref), href: objectHref(ref) })),
  ];
  if (found && !/[\s./:]/.test(text))
    suggestions.push({ kind: 'Routes', label: `Hosts like ${text}`, href: hrefWith('/routes/', { q: text }) });
  const isOpen = isFocused && text !== '';

  useEffect(() => {
    const focusOnSlash = (event: globalThis.KeyboardEvent): void => {
      if (event.key !== '/' || isInTextField(event) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      input.current?.focus();
    };
    window.addEventListener('keydown', focusOnSlash);
    return () => window.removeEventListener('keydown', focusOnSlash);
  }, []);

  // An Enter that comes before the answer waits for it.
  useEffect(() => {
    if (!isEntered || !isCurrent) return;
    setEntered(false);
    if (suggestions[0]) close(suggestions[0]);
  });

  function close(chosen?: Suggestion): void {
    if (chosen) router.push(chosen.href);
    setTyped('');
    input.current?.blur();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: suggestions.length - 1 }[event.key];
    if (step !== undefined && suggestions.length > 0) setPosition((position + step) % suggestions.length);
    else if (event.key === 'Enter' && suggestions[position]) close(suggestions[position]);
    else if (event.key === 'Enter') setEntered(true);
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  }

  return (
    <search className="relative mr-auto w-88 shrink">
      <SearchIcon aria-hidden className="pointer-events-none absolute top-2 left-2 size-4 text-muted" />
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-keyshortcuts="/"
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-activedescendant={isOpen && suggestions[position] ? `${listId}-${position}` : undefined}
        placeholder="Find an object, host, URL or prefix"
        autoComplete="off"
        spellCheck={false}
        className="h-8 w-full rounded-md bg-sunken px-8 placeholder:text-muted"
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setPosition(0);
          setEntered(false);
        }}
        onFocus={() => setFocused(true)}
        onBlur={() => {
          setFocused(false);
          setEntered(false);
        }}
        onKeyDown={onKeyDown}
      />
      <kbd className="pointer-events-none absolute top-1.5 right-2 rounded border border-line-strong px-1.5 font-mono text-muted text-xs leading-4.5">
        /
      </kbd>
      <div hidden={!isOpen} className="absolute top-9 z-50 w-lg rounded-lg border bg-surface p-1 shadow-lg">
        <div id={listId} role="listbox" aria-label="Results">
          {suggestions.map((suggestion, index) => (
            <div
              key={suggestion.href}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === position}
              // Before the input loses the focus, which closes the list.
              onMouseDown={() => close(suggestion)}
              onMouseEnter={() => setPosition(index)}
              className={clsx('flex cursor-pointer gap-3 rounded px-2 py-1.5', index === position && 'bg-sunken')}
            >
              <span className="w-32 shrink-0 truncate text-muted">{suggestion.kind}</span>{' '}
              <span className="flex min-w-0 whitespace-pre">
                <Name>{suggestion.label}</Name>
              </span>
            </div>
          ))}
        </div>
        <p className="px-2 py-1.5 text-muted text-xs empty:hidden">
          {isCurrent ? error?.message : 'Searching…'}
          {found && suggestions.length === 0 && 'Nothing has that name.'}
          {found &&
            found.totalCount > found.items.length &&
            `${found.items.length} of ${found.totalCount.toLocaleString('en')} objects. Add a kind or a namespace/ to narrow it.`}
        </p>
      </div>
    </search>
  );
}
