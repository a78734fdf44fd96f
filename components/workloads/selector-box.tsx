import clsx from 'clsx';
import { Tag } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { graphql } from '@/client/generated';
import type { SelectorCompletionsQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';

const CompletionsQuery = graphql(`
  query SelectorCompletions($view: ViewInput!, $selector: String!, $namespace: String, $cursor: Int) {
    state(view: $view) {
      labelQuery(selector: $selector, namespace: $namespace) { completions(cursor: $cursor) { type text start end count } }
    }
  }
`);

type Completion = SelectorCompletionsQuery['state']['labelQuery']['completions'][number];

interface Props {
  readonly value: string;
  readonly namespace: string;
  readonly isInvalid: boolean;
  readonly onChange: (selector: string) => void;
}

/** A combobox that completes the word at the cursor, which a datalist cannot. Downshift's takes Home and End from the text. */
export function SelectorBox({ value, namespace, isInvalid, onChange }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  // The URL updates late, so the text is kept here while it is being typed.
  const [typed, setTyped] = useState<string>();
  const [cursor, setCursor] = useState<number>();
  const [active, setActive] = useState(-1);
  const text = typed ?? value;
  const result = useViewQuery(
    CompletionsQuery,
    { selector: text, namespace, cursor },
    { pause: cursor === undefined, live: false },
  );
  const completions = (result.data?.state.labelQuery.completions ?? []).filter(
    (completion) => completion.text !== text.slice(completion.start, completion.end),
  );

  const change = (next: string, position: number): void => {
    setTyped(next);
    setCursor(position);
    setActive(-1);
    onChange(next);
  };
  const accept = ({ type, text: word, start, end }: Completion): void => {
    // An answer to earlier text has positions that no longer hold.
    if (!result.isCurrent) return;
    const startsTerm = type === 'KEY' && end === text.length && !text.slice(0, start).trimEnd().endsWith('!');
    const head = `${text.slice(0, start)}${word}${startsTerm ? '=' : ''}`;
    flushSync(() => change(head + text.slice(end), head.length));
    input.current?.setSelectionRange(head.length, head.length);
    if (type === 'VALUE') setCursor(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = completions[active];
    if (step) {
      event.preventDefault();
      setCursor(input.current?.selectionStart ?? 0);
      setActive(Math.max(-1, Math.min(active + step, completions.length - 1)));
    } else if (chosen && (event.key === 'Enter' || event.key === 'Tab')) {
      event.preventDefault();
      accept(chosen);
    } else if (event.key === 'Escape' || event.key === 'Enter') {
      setCursor(undefined);
    }
  };
  const follow = (): void => setCursor(input.current?.selectionStart ?? 0);
  return (
    <div className="relative min-w-64 grow">
      <Tag aria-hidden className="pointer-events-none absolute top-2 left-2 size-4 text-muted" />
      <input
        ref={input}
        role="combobox"
        aria-label="Label selector"
        aria-autocomplete="list"
        aria-expanded={completions.length > 0}
        aria-controls={listId}
        aria-activedescendant={completions[active] && `${listId}-${active}`}
        aria-invalid={isInvalid}
        placeholder="Label selector, as for kubectl -l: app=web, tier in (frontend, edge), !canary"
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => change(target.value, target.selectionStart ?? 0)}
        onClick={follow}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => ['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(key) && follow()}
        onBlur={() => {
          setTyped(undefined);
          setCursor(undefined);
        }}
        className="h-8 w-full rounded-md border border-line-strong bg-surface pr-2 pl-8 font-mono text-xs placeholder:font-sans placeholder:text-muted placeholder:text-sm focus-visible:-outline-offset-1 aria-invalid:border-error"
      />
      <div
        id={listId}
        role="listbox"
        aria-label="Completions"
        hidden={completions.length === 0}
        className="absolute z-20 mt-1 min-w-64 max-w-full rounded-lg border bg-surface p-1 shadow-lg"
      >
        {completions.map((completion, index) => (
          <div
            key={completion.text}
            id={`${listId}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              event.preventDefault();
              accept(completion);
            }}
            className={clsx(
              'flex cursor-pointer justify-between gap-6 rounded px-2 py-1 text-xs',
              index === active ? 'bg-accent-soft' : 'hover:bg-sunken',
            )}
          >
            <span className="truncate font-mono">{completion.text}</span>{' '}
            <span className="text-muted tabular-nums">{completion.count?.toLocaleString('en')}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
