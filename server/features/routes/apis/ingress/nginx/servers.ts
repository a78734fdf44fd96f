// An nginx `server`: the paths of all Ingresses for one host, as the locations that the controller writes for them.
import type { Field } from '../../../../../../common/field.ts';
import { byBytes } from '../../../../../../common/text.ts';
import { derive } from '../../../../../model/snapshot/derive.ts';
import { membersOf, pathsAt } from './census.ts';
import { CATCH_ALL, type NginxIngress, type NginxPath } from './ingresses.ts';
import { isOn, type Setting, type SettingMap } from './settings.ts';

/** A path that the server has, or the root that it has without being asked. */
export interface Claim {
  readonly text: string;
  readonly isExact: boolean;
  /** Undefined for the implicit root. */
  readonly path: NginxPath | undefined;
  /** Whose annotations it has. Undefined, as is `field`, for a catch-all's root that no Ingress takes. */
  readonly ingress: NginxIngress | undefined;
  readonly field: Field | undefined;
  readonly inForce: SettingMap;
  /** The path or default backend that says where it sends. */
  readonly sendsAs: NginxPath | undefined;
  /** The catch-all's root is never redirected or rewritten. */
  readonly isBare: boolean;
}

export interface Location {
  /** A Prefix `/a` makes two locations: `/a/`, and exactly `/a`. */
  readonly text: string;
  readonly isExact: boolean;
  readonly claim: Claim;
}

export interface Server {
  readonly host: string;
  /** The ordinary Ingresses that name the host, oldest first. */
  readonly members: readonly NginxIngress[];
  /** In the order of nginx.conf. */
  readonly locations: readonly Location[];
  /** The paths that repeat an earlier one, and what they lose to. */
  readonly repeats: readonly { readonly claim: Claim; readonly winner: Claim }[];
  /** The annotation that makes every location a regex. */
  readonly regexBy: Setting | undefined;
}

const NOT_ON_BARE_ROOT = /redirect|^(rewrite-target|use-regex|app-root)$/;

/** Undefined for a host that no ordinary Ingress names. The catch-all always exists. */
export const serverOf = derive((snapshot, id: string, host: string): Server | undefined => {
  const members = membersOf(snapshot, id, host);
  if (members.length === 0 && host !== CATCH_ALL) return undefined;
  const { claims, repeats } = settle(rootOf(host, members), pathsAt(snapshot, id, host));
  const locations = claims
    .toSorted((a, b) => b.text.length - a.text.length || byBytes(b.text, a.text))
    .flatMap((claim) => locationsOf(claim, claims));
  const [regexBy] = locations.flatMap(({ text, claim }) => regexAskedBy(claim.inForce, text) ?? []);
  return { host, members, locations, repeats, regexBy };
});

/** A target that is the path itself rewrites nothing. */
export function rewriteAt(inForce: SettingMap, text: string): Setting | undefined {
  const target = inForce.get('rewrite-target');
  return target?.value === text ? undefined : target;
}

export function regexAskedBy(inForce: SettingMap, text: string): Setting | undefined {
  return isOn(inForce, 'use-regex') ? inForce.get('use-regex') : rewriteAt(inForce, text);
}

export function claimsOf({ locations }: Server): Claim[] {
  return [...new Set(locations.map(({ claim }) => claim))];
}

function rootOf(host: string, members: readonly NginxIngress[]): Claim {
  const isBare = host === CATCH_ALL;
  const ingress = isBare ? members.find(({ rules }) => rules.length === 0) : members[0];
  const inForce = new Map([...(ingress?.inForce ?? [])].filter(([name]) => !isBare || !NOT_ON_BARE_ROOT.test(name)));
  const sendsAs = ingress?.defaultBackend;
  const field = sendsAs?.field ?? ingress?.rules.find((rule) => rule.host === host)?.field;
  return { text: '/', isExact: false, path: undefined, ingress, field, inForce, sendsAs, isBare };
}

function settle(root: Claim, paths: readonly NginxPath[]): Pick<Server, 'repeats'> & { claims: Claim[] } {
  const claims = [root];
  const firstByText = new Map([[root.text, root]]);
  const repeats: Server['repeats'][number][] = [];
  for (const path of paths) {
    const { text, isExact, ingress, field } = path;
    const claim = { text, isExact, path, ingress, field, inForce: ingress.inForce, sendsAs: path, isBare: false };
    // Only the first path of that text is looked at, so a second and a third can both get in, and be equal.
    const first = firstByText.get(text);
    const replacesRoot = first === root && !isExact && !(root.isBare && root.ingress);
    if (replacesRoot) claims[0] = claim;
    else if (first?.isExact === isExact) repeats.push({ claim, winner: first });
    else claims.push(claim);
    if (replacesRoot || !first) firstByText.set(text, claim);
  }
  return { claims, repeats };
}

function locationsOf(claim: Claim, all: readonly Claim[]): Location[] {
  const { text, isExact, inForce } = claim;
  if (isExact || text === '/' || regexAskedBy(inForce, text)) return [{ text, isExact, claim }];
  const below = { text: text.endsWith('/') ? text : `${text}/`, isExact: false, claim };
  return all.some((it) => it.isExact && it.text === text) ? [below] : [below, { text, isExact: true, claim }];
}
