import { useEffect, useRef, useState } from 'react';
import type { ApiError } from '@/client/api';

interface Options<Edit, Answer> {
  /** The object's present text. */
  readonly text: string;
  readonly compute: (base: string, edits: readonly Edit[]) => Promise<Answer | { error: ApiError }>;
  /** Adds an edit, in place of the earlier ones that it supersedes. */
  readonly combine: (edits: readonly Edit[], edit: Edit) => readonly Edit[];
  readonly write: (text: string) => void;
}

/** The edits that a form has made since something else last changed the text. */
interface Run<Edit, Answer> {
  readonly base: string;
  readonly edits: readonly Edit[];
  /** Those that are not in the text yet. */
  readonly pending: readonly Edit[];
  /** The text as the run last left it. */
  readonly written: string;
  readonly answer?: Answer;
  readonly error?: ApiError;
}

export interface ServerEdits<Edit, Answer> extends Pick<Run<Edit, Answer>, 'edits' | 'pending' | 'answer' | 'error'> {
  readonly change: (edit: Edit) => void;
  readonly retry: () => void;
}

/**
 * For a form whose edits the server works out. They are always made on the text from before the first of them, so that
 * what a field held half-way through typing leaves no trace. The last keys still arrive if the page is left.
 */
export function useServerEdits<Edit, Answer extends { readonly manifest: string }>(
  options: Options<Edit, Answer>,
): ServerEdits<Edit, Answer> {
  const latest = useRef(options);
  latest.current = options;
  const [shown, setShown] = useState(() => runFrom<Edit, Answer>(options.text, []));
  const run = useRef(shown);
  const isAsking = useRef(false);

  // A reload would lose the edits that the server has not answered, so the browser asks first.
  const hasPending = shown.pending.length > 0;
  useEffect(() => {
    if (!hasPending) return;
    const askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener('beforeunload', askFirst);
    return () => window.removeEventListener('beforeunload', askFirst);
  }, [hasPending]);

  function update(next: Run<Edit, Answer>): void {
    run.current = next;
    setShown(next);
  }

  /** Undo or the YAML editor may have changed the text. */
  function current(): Run<Edit, Answer> {
    const { text } = latest.current;
    if (text !== run.current.written) run.current = runFrom(text, run.current.pending);
    return run.current;
  }

  async function send(): Promise<void> {
    if (isAsking.current) return;
    isAsking.current = true;
    const asked = current();
    const answer = await latest.current.compute(asked.base, asked.edits);
    isAsking.current = false;
    if (current() !== asked) return send();
    if ('error' in answer) return update({ ...asked, error: answer.error });
    if (answer.manifest !== asked.written) latest.current.write(answer.manifest);
    update({ base: asked.base, edits: asked.edits, pending: [], written: answer.manifest, answer });
  }

  function change(edit: Edit): void {
    const [earlier, { combine }] = [current(), latest.current];
    update({ ...earlier, edits: combine(earlier.edits, edit), pending: combine(earlier.pending, edit) });
    void send();
  }

  const isLive = hasPending || shown.written === options.text;
  return { ...(isLive ? shown : { edits: [], pending: [] }), change, retry: () => void send() };
}

function runFrom<Edit, Answer>(text: string, pending: readonly Edit[]): Run<Edit, Answer> {
  return { base: text, written: text, edits: pending, pending };
}
