// nginx's way of picking a location, as a list in which the first that fits wins.
import { namespacedName } from '../../../../../../common/object.ts';
import { pathCondition, segmentsCondition } from '../../../table/conditions.ts';
import { LISTED_FIRST, OLDER } from '../../../table/ranking.ts';
import type { Condition, Criterion, Row } from '../../../table/types.ts';
import { isSpared } from './guards.ts';
import { locationConditions } from './pcre.ts';
import { type Claim, type Location, rewriteAt, type Server } from './servers.ts';
import type { Settings } from './settings.ts';

/** A location, or the two of one Prefix path where they do the same. */
export interface Candidate {
  readonly location: Location;
  readonly conditions: readonly Condition[];
}

export const CRITERIA: readonly Criterion[] = [
  { reason: 'has a longer path' },
  { reason: 'matches the exact path' },
  { reason: 'has a path of the same length that sorts later' },
  { reason: 'is the root, which comes before an Exact `/` where paths are regexes' },
  OLDER,
  { reason: 'is in an object of the same age whose name sorts last', arbitrary: true },
  LISTED_FIRST,
];

export function rankOf({ regexBy }: Server, { text, isExact, ingress, path }: Claim): Row['rank'] {
  const age = ingress ? [ingress.age, namespacedName(ingress.object)] : [];
  return [
    -text.length,
    Number(!isExact || !!regexBy),
    text,
    Number(text !== '/' || isExact),
    ...age,
    `${path?.field.path}`,
  ];
}

export function candidatesOf({ locations, regexBy }: Server, settings: Settings): Candidate[] {
  const treatmentOf = ({ text, claim }: Location): string =>
    [
      rewriteAt(claim.inForce, text) !== undefined,
      isSpared(settings, 'no-auth-locations', text),
      isSpared(settings, 'no-tls-redirect-locations', text),
    ].join();
  const areTwins = (a: Location | undefined, b: Location | undefined): boolean =>
    !!a && !!b && a.claim === b.claim && treatmentOf(a) === treatmentOf(b);
  const candidates = locations.flatMap((location, index) => {
    if (areTwins(location, locations[index + 1])) return [];
    const standsForBoth = areTwins(locations[index - 1], location);
    return { location, conditions: regexBy ? locationConditions(location.text) : [literal(location, standsForBoth)] };
  });
  // Without regexes nginx ignores the order, and takes an exact location or else the longest.
  const lengthOf = ({ location: { claim } }: Candidate): number => claim.text.length + Number(claim.isExact) / 2;
  return regexBy ? candidates : candidates.sort((a, b) => lengthOf(b) - lengthOf(a));
}

function literal({ text, isExact }: Location, standsForBoth: boolean): Condition {
  if (isExact && !standsForBoth) return pathCondition({ type: 'exact', value: text });
  return text === '/' || !text.endsWith('/') ? segmentsCondition(text) : pathCondition({ type: 'prefix', value: text });
}
