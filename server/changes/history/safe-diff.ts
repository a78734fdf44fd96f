import { MASK, mayHoldSecrets } from '../../model/secrets/secrets.ts';
import { knownSecretMasker } from '../../model/secrets/text.ts';
import { diffOf, shownTexts } from '../change.ts';
import type { Step } from './record.ts';

/** A value that YAML reads as an anchor, a tag or a comment, and that is therefore in no object. */
const UNREAD_VALUE = /:[ \t]+(?:[&!]|#\S)|(?:pas|pw)\w*:.* #\S/i;
const OTHER_DOCUMENT = /^ ---/m;
const SECRET_AS_CONTEXT = new RegExp(`^ .*(?:stringData:|pass?w(?:or)?d:[ \\t]*(?!["']?${MASK})\\S)`, 'im');

/** A record keeps the diff as the release that wrote it masked it. One that shows a secret is made anew. */
export function withSafeDiff(step: Step): Step {
  const { diff, before, wanted, after } = step;
  const holders = [before, wanted, after].flatMap((object) => (object && mayHoldSecrets(object) ? [object] : []));
  const showsOwn = holders.length > 0 && (knownSecretMasker(holders)(diff) !== diff || UNREAD_VALUE.test(diff));
  const showsNeighbour = OTHER_DOCUMENT.test(diff) && SECRET_AS_CONTEXT.test(diff);
  return showsOwn || showsNeighbour ? { ...step, diff: diffOf({ ...step, ...shownTexts(before, after) }) } : step;
}
