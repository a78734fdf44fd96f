import type { Finding } from '../model/findings.ts';
import { authoredOrigin } from '../model/provenance.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';

const IGNORE_ANNOTATION = 'signalbox.dev/ignore';

/** Whether the user has asked not to hear of this finding: for its object by annotation, or for all by setting. */
export function isSilenced(snapshot: Snapshot, { code, origin }: Finding): boolean {
  const objects = [origin.object, authoredOrigin(origin).object];
  const annotated = objects.flatMap(({ metadata }) => metadata.annotations?.[IGNORE_ANNOTATION]?.split(/[\s,]+/) ?? []);
  return [...annotated, ...(snapshot.setting('ignore') ?? [])].some((pattern) => matchesCode(pattern, code));
}

/** A pattern is a code, or `area/*`. */
function matchesCode(pattern: string, code: string): boolean {
  return pattern.endsWith('/*') ? code.startsWith(pattern.slice(0, -1)) : code === pattern;
}
