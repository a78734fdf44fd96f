// Which server takes a host. There is no fallback from one server to another.
import { groupBy } from '../../../../../../common/collections.ts';
import { describeObject } from '../../../../../../common/object.ts';
import { listed } from '../../../../../../common/text.ts';
import { isWildcard, patternsCovering } from '../../../../../model/kube/hosts.ts';
import { derive } from '../../../../../model/snapshot/derive.ts';
import { censusOf } from './census.ts';
import { CATCH_ALL } from './ingresses.ts';
import { claimsOf, type Server, serverOf } from './servers.ts';
import { isOn, type Setting } from './settings.ts';
import { itemsOf } from './values.ts';

/** `WWW` is a server of its own, which only redirects to the other. */
export type Way = 'HOST' | 'ALIAS' | 'WWW';

interface FurtherName {
  readonly name: string;
  readonly way: Way;
  readonly server: string;
  readonly setting: Setting;
}

/** The list of the oldest Ingress that has one. */
export function aliasSettingOf({ members }: Server): Setting | undefined {
  return members.flatMap(({ inForce }) => inForce.get('server-alias') ?? [])[0];
}

export function wwwSettingOf(server: Server): Setting | undefined {
  const asking = claimsOf(server).find(({ path, inForce }) => path && isOn(inForce, 'from-to-www-redirect'));
  return isWildcard(server.host) ? undefined : asking?.inForce.get('from-to-www-redirect');
}

/** To nginx, `.example.com` is that name and all under it. */
export function aliasesIn(setting: Setting | undefined): string[] {
  return itemsOf(setting?.value.toLowerCase()).flatMap((it) => (it.startsWith('.') ? [it.slice(1), `*${it}`] : it));
}

/** Its aliases and its www twin, some of which may be hosts of their own. */
export function furtherNamesOf(server: Server): FurtherName[] {
  const [{ host }, www, alias] = [server, wwwSettingOf(server), aliasSettingOf(server)];
  const twin = host.startsWith('www.') ? host.slice('www.'.length) : `www.${host}`;
  return [
    ...(www ? [{ name: twin, way: 'WWW', server: host, setting: www } as const] : []),
    ...(alias ? aliasesIn(alias).map((name) => ({ name, way: 'ALIAS', server: host, setting: alias }) as const) : []),
  ];
}

export function isPattern(alias: string): boolean {
  return /^~|.\*/.test(alias);
}

export const furtherNamesIn = derive((snapshot, id: string): ReadonlyMap<string, readonly FurtherName[]> => {
  const { members } = censusOf(snapshot, id);
  const names = [...members]
    .filter(([, own]) => own.some(({ inForce }) => inForce.has('server-alias') || inForce.has('from-to-www-redirect')))
    .flatMap(([host]) => serverOf(snapshot, id, host) ?? [])
    .flatMap(furtherNamesOf);
  return groupBy(
    names.filter(({ name }) => !members.has(name)),
    ({ name }) => (isPattern(name) ? '~' : name),
  );
});

/** A list of plain values, so that tables are kept for as long as it says the same. */
type Choice = readonly [server: string, way: Way, doubt?: string | undefined];

export const chooseServer = derive((snapshot, id: string, host: string): Choice => {
  const { members } = censusOf(snapshot, id);
  if (members.has(host)) return [host, 'HOST'];
  const further = furtherNamesIn(snapshot, id);
  const [named = []] = patternsCovering(host).flatMap((name) => (further.has(name) ? [further.get(name)] : []));
  const chosen = named.find(({ way }) => way === 'WWW') ?? named[0];
  if (chosen) {
    const servers = [...new Set(named.map(({ server }) => server))];
    const doubt = `${chosen.name} is an alias of ${listed(servers)}, and which of them nginx takes is not known.`;
    return [chosen.server, chosen.way, chosen.way === 'ALIAS' && servers.length > 1 ? doubt : undefined];
  }
  const [pattern] = further.get('~') ?? [];
  const doubt =
    pattern &&
    `The alias \`${pattern.name}\` of ${describeObject(pattern.setting.field.object)} may take the host, and is not modelled.`;
  return [members.has(wildcardOver(host)) ? wildcardOver(host) : CATCH_ALL, 'HOST', doubt];
});

/** In a rule's host and in a certificate, a wildcard stands for one label. */
export function wildcardOver(host: string): string {
  return host.replace(/^[^.]*/, '*');
}
