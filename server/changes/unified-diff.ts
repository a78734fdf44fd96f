import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { FileTexts } from '../stores/store.ts';

/** With no `diff --git` line, so that `git apply` takes its paths from the current folder and not the repository's top. */
export function unifiedDiff({ name, before, after }: FileTexts, context = 3): string {
  const [from, to] = [before ? `a/${name}` : '/dev/null', after ? `b/${name}` : '/dev/null'];
  return createTwoFilesPatch(from, to, before, after, undefined, undefined, {
    context,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
