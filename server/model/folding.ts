// One fault can raise several findings. The API gives them all, and people are shown one.
import { groupBy, uniqueBy } from '../../common/collections.ts';
import { keyOf } from '../../common/object.ts';
import type { Catalogue, Finding } from './findings.ts';
import { authoredOrigin } from './provenance.ts';

/** Equal for the findings of one fault. */
export function faultKeyOf(catalogue: Catalogue, finding: Finding): unknown {
  if (!catalogue[finding.code]?.oncePerEntry) return finding;
  const { object, path } = authoredOrigin(finding.origin);
  const entry = path.slice(0, path.findLastIndex((step) => typeof step === 'number') + 1);
  return `${finding.code} ${keyOf(object)} ${entry}`;
}

/** One message for each field. The sentences that all of them share, such as what follows from the fault, come last. */
export function joinFindings(same: readonly Finding[]): Finding {
  const first = same[0] as Finding;
  if (same.length === 1) return first;
  const told = uniqueBy(same, ({ origin }) => String(origin.path.at(-1)));
  const sentences = [
    ...groupBy(
      told.flatMap(({ message }) => message.split(/(?<=\.) /)),
      (sentence) => sentence,
    ),
  ];
  const isShared = ([, times]: (typeof sentences)[number]): number => Number(times.length === told.length);
  return {
    ...first,
    message: sentences
      .sort((a, b) => isShared(a) - isShared(b))
      .map(([sentence]) => sentence)
      .join(' '),
    related: uniqueBy(
      same.flatMap(({ related }) => related),
      (origin) => keyOf(authoredOrigin(origin).object),
    ),
    fixes: uniqueBy(
      same.flatMap(({ fixes }) => fixes),
      ({ objects }) => JSON.stringify(objects),
    ),
  };
}
