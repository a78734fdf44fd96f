import type { FieldPath } from '../../../../common/field.ts';
import { isRecord } from '../../../../common/object.ts';
import { ANY_TEXT, withPlaceholdersMarked } from '../../../model/kube/placeholders.ts';
import { claimOn, type HostClaim } from './host-claim.ts';

/** Longer texts are certificates, dashboards and scripts. */
const MAX_LINE_LENGTH = 2_000;
const WORDS = new RegExp(`(://)?[\\w*.${ANY_TEXT}-]+`, 'g');
const HOST = new RegExp(`^(\\*\\.|\\.)?([a-z\\d${ANY_TEXT}-]+\\.)+[a-z${ANY_TEXT}][a-z\\d${ANY_TEXT}-]*$`, 'i');
const HOST_KEY = /host|domain|fqdn/i;
/** What an application is told about others, what it is made from, and the zones whose records it keeps. */
const NOT_ITS_OWN =
  /^(env|extraEnv.*|envFrom|image|repository|registry|annotations|podAnnotations|domainFilters?|excludeDomains)$/i;

/** Under any other key, a chart's values name a host that its application calls, or only knows of. */
export const SERVING_KEY = /host|domain|fqdn|ingress|route|gateway|expose|rule|^values(Content)?$|^patch$|^value$/i;

/** The hosts that a tree of values names. Those with no key on their way that fits `ownAt` are only mentioned. */
export function mentionsIn(value: unknown, ownAt?: RegExp, path: FieldPath = []): HostClaim[] {
  if (Array.isArray(value)) return value.flatMap((item) => mentionsIn(item, ownAt, path));
  if (isRecord(value)) {
    return Object.entries(value).flatMap(([key, item]) => [
      ...mentionsInLine(key, false),
      ...mentionsIn(item, ownAt, [...path, key]),
    ]);
  }
  if (typeof value !== 'string') return [];
  const isWholeDocument = path.length === 0;
  const isOwn =
    !path.some((key) => NOT_ITS_OWN.test(`${key}`)) &&
    (!ownAt || isWholeDocument || path.some((key) => ownAt.test(`${key}`)));
  const isWholeVariable = isOwn && HOST_KEY.test(`${path.at(-1)}`) && withPlaceholdersMarked(value) === ANY_TEXT;
  return isWholeVariable ? [claimOn(value)] : mentionsInText(value, isOwn);
}

export function mentionsInText(text: string, isOwn = true): HostClaim[] {
  return text
    .split('\n')
    .filter((line) => line.length <= MAX_LINE_LENGTH)
    .flatMap((line) => mentionsInLine(line.replace(/(^|\s)#.*/, ''), isOwn));
}

/** A URL is more often a link to a host than a claim on it. A domain may be the stem of the hosts under it. */
function mentionsInLine(line: string, isOwn: boolean): HostClaim[] {
  if (!line.includes('.')) return [];
  const words = withPlaceholdersMarked(line).match(WORDS) ?? [];
  return words.flatMap((word) => {
    const name = word.replace('://', '');
    // Such as `${name}.${suffix}`, which is seldom a host unless its key says so.
    const isVague = !/[a-z]/i.test(name) && !HOST_KEY.test(line);
    if (!HOST.test(name) || isVague) return [];
    if (name.startsWith('.')) return claimOn(`*${name}`);
    return claimOn(name, isOwn && name === word && !line.includes(`=${name}`));
  });
}
