import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { keyOf, keyOfRef, namespaceOf } from '../../../common/object.ts';
import { counted, sortedUnique } from '../../../common/text.ts';
import type { Catalogue, Finding } from '../../model/findings.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { advertisementsOf } from '../bgp/advertisements.ts';
import { nodeGroupsOf } from '../bgp/groups.ts';
import { isEstablished } from '../bgp/live.ts';
import { keyOfNeighbor, peeringsOf } from '../bgp/peers.ts';
import { Drawing, type Stop } from '../journey/drawing.ts';
import { entranceOf } from '../journey/entrances.ts';
import { drawEntrance } from '../journey/journey.ts';
import { tablesFor } from '../routes/lookup/tables.ts';
import { isInternalHost, listHosts } from '../routes/overview/hosts.ts';
import { ordinaryRows } from '../routes/table/rows.ts';
import { serviceBehind } from '../routes/table/targets.ts';
import type { HostTable } from '../routes/table/types.ts';
import { isServing } from '../routes/trace/entry.ts';
import { peerCard } from './bgp-change.ts';
import { cardOf, hostCard, idOfHost } from './course.ts';
import { type Group, gather, type Member } from './gather.ts';
import { type Card, keyOfLink, type Link, type Picture } from './picture.ts';

/** So many fit beside each other in a window of 800 pixels. */
const CARDS_IN_A_COLUMN = 6;

export interface Faults {
  /** One for each fault, the most severe first. */
  readonly all: readonly Finding[];
  readonly ofHost: (host: string) => readonly Finding[];
  readonly catalogue: Catalogue;
}

type Verdict = Pick<Card, 'status' | 'note'>;

const NO_ENTRY: Card = { id: 'no entry', column: 'ENTRY_POINT', kind: 'Gateway', name: 'None', absent: true };

/** BGP peers → entry points → hosts → the namespaces of their backends, with what is broken marked. */
export function mapOf(snapshot: Snapshot, faults: Faults): Picture {
  const hosts = listHosts(snapshot, {}).map((host) => ({ host, ...whereaboutsOf(snapshot, host) }));
  const byObject = groupBy(faults.all, ({ origin }) => keyOf(authoredOrigin(origin).object));
  const entries = uniqueBy(
    hosts.flatMap(({ tables }) => tables),
    ({ entry }) => entry.id,
  ).map((table) => entryOf(snapshot, table, (key) => verdictOn(byObject.get(key), faults)));
  const entryIds = new Map(entries.map(({ id, card }) => [id, card.id]));
  const unserved = hosts.filter(({ tables, isKnown }) => tables.length === 0 && isKnown);

  // A Knative Service has a public and a cluster-local host, and its fault is marked once.
  const onPublic = new Set(hosts.flatMap(({ host }) => (isInternalHost(snapshot, host) ? [] : faults.ofHost(host))));
  const faultsOf = (host: string): readonly Finding[] =>
    faults.ofHost(host).filter((finding) => !isInternalHost(snapshot, host) || !onPublic.has(finding));
  const onHosts = new Set(hosts.flatMap(({ host }) => faults.ofHost(host)));
  const byNamespace = groupBy(
    faults.all.filter((finding) => !onHosts.has(finding)),
    ({ origin }) => authoredOrigin(origin).object.metadata.namespace,
  );
  const columns: Record<string, Member[]> = {
    peer: peersOf(snapshot, faults),
    'entry point': [...entries.map(({ card }) => card), ...(unserved.length > 0 ? [NO_ENTRY] : [])].map((card) => ({
      card,
      wide: { name: card.kind.split(' · ')[0] ?? '' },
    })),
    host: hosts.map(({ host, tables, isKnown }) => {
      const own = verdictOn(faultsOf(host), faults);
      const isDark = tables.length === 0 && isKnown && own?.status?.health !== 'ERROR';
      const verdict: Verdict | undefined = isDark ? { ...own, status: { health: 'ERROR', text: 'Not served' } } : own;
      return { card: { ...hostCard(host), ...verdict }, ...domainsOf(snapshot, host) };
    }),
    namespace: sortedUnique(hosts.flatMap(({ namespaces }) => namespaces)).map((name) => ({
      card: {
        id: `namespace ${name}`,
        column: 'NAMESPACE',
        kind: 'Namespace',
        name,
        ...verdictOn(byNamespace.get(name), faults),
      },
      wide: { name: name.replace(/-.*/, '-…') },
    })),
  };
  const link = (from: string, to: string, reason: string): Link => ({ from, to, state: 'OK', reason });
  const links = [
    ...entries.flatMap(({ fromPeers }) => fromPeers),
    ...unserved.map(
      ({ host }): Link => ({ ...link(NO_ENTRY.id, idOfHost(host), `Nothing serves ${host}.`), state: 'BROKEN' }),
    ),
    ...hosts.flatMap(({ host, tables, namespaces }) => [
      ...tables.map(({ entry }) =>
        link(entryIds.get(entry.id) ?? '', idOfHost(host), `${entry.label} serves ${host}.`),
      ),
      ...namespaces.map((name) => link(idOfHost(host), `namespace ${name}`, `${host} is routed to ${name}.`)),
    ]),
  ];
  const standIns = new Map(
    Object.entries(columns).flatMap(([noun, members]) => [...gather(members, CARDS_IN_A_COLUMN, noun)]),
  );
  return { title: 'Map', cards: [...new Set(standIns.values())], links: bundled(links, standIns) };
}

/** A host's entry points, less the internal ones of a public host, and the namespaces that it is routed to. */
const whereaboutsOf = derive((snapshot, host: string) => {
  const all = tablesFor(snapshot, host);
  const able = all.filter(isServing);
  // A route for any host has a card of its own, and would otherwise tie its gateway to every other card.
  const byName = able.filter(({ virtualHost }) => virtualHost !== '*');
  const serving = byName.length > 0 ? byName : able;
  const outside = serving.filter(({ entry }) => !entry.internal);
  const namespaces = serving
    .flatMap(ordinaryRows)
    .flatMap(({ rule, owner }) =>
      rule.backendRefs.map(({ target }) => serviceBehind(target)?.namespace ?? namespaceOf(owner)),
    );
  return {
    tables: uniqueBy(outside.length > 0 ? outside : serving, ({ entry }) => entry.id),
    namespaces: sortedUnique(namespaces),
    isKnown: all.every(({ unknown }) => !unknown),
  };
});

function entryOf(
  snapshot: Snapshot,
  table: HostTable,
  verdictOnObject: (key: string) => Verdict | undefined,
): { id: string; card: Card; fromPeers: Link[] } {
  const drawing = new Drawing();
  const { gateway, outage } = drawEntrance(drawing, snapshot, table);
  const stop = drawing.stops.find(({ id }) => id === gateway) as Stop;
  const note = outage ?? drawing.legs.find(({ state }) => state === 'BROKEN')?.reason;
  const verdict: Verdict | undefined = note
    ? { status: { health: 'ERROR', text: 'Cannot be reached' }, note }
    : stop.object && verdictOnObject(keyOfRef(stop.object));
  const fromPeers = entranceOf(snapshot, table).addresses.flatMap((address) =>
    [...groupBy(advertisementsOf(snapshot, address).advertisements, keyOfNeighbor).values()].flatMap((same) =>
      same.slice(0, 1).map((first): Link => {
        const isDown = same.every(({ session }) => session && !isEstablished(session));
        const reason = `${address} is advertised to ${first.peer} by ${counted(same.length, 'node')}${isDown ? ', but no session is up' : ''}.`;
        return { from: peerCard(first, undefined).id, to: gateway, state: isDown ? 'BROKEN' : 'OK', reason };
      }),
    ),
  );
  return { id: table.entry.id, card: { ...cardOf(stop, 'ENTRY_POINT'), ...verdict }, fromPeers };
}

function peersOf(snapshot: Snapshot, faults: Faults): Member[] {
  // A finding about a neighbour has its address among the words of its subject.
  const byWord = groupBy(
    faults.all
      .filter(({ code }) => code.startsWith('bgp/'))
      .flatMap((finding) => [...new Set(finding.subject.split(/[ ,]/))].map((word) => ({ word, finding }))),
    ({ word }) => word,
  );
  const peerings = nodeGroupsOf(snapshot).flatMap((group) => peeringsOf(snapshot, group));
  return [...groupBy(peerings, keyOfNeighbor).values()].flatMap((same) =>
    same.slice(0, 1).map((first): Member => {
      const asn = same.find((peering) => peering.asn)?.asn;
      const sessions = same.flatMap((peering) => peering.sessions);
      const down = sessions.filter((session) => !isEstablished(session));
      const text = `${sessions.length - down.length} of ${counted(sessions.length, 'session')} up`;
      const found = verdictOn(
        byWord.get(first.peer)?.map(({ finding }) => finding),
        faults,
      );
      const lost: Verdict | undefined = down[0] && {
        status: { health: down.length === sessions.length ? 'ERROR' : 'WARNING', text },
        note: `The session with ${down[0].node} is not established`,
      };
      const well: Verdict | undefined = sessions.length > 0 ? { status: { health: 'OK', text } } : undefined;
      const verdict = found?.status?.health === 'ERROR' ? found : (lost ?? found ?? well);
      return { card: { ...peerCard(first, asn), ...verdict }, wide: { name: asn ? `AS ${asn}` : 'Reported only' } };
    }),
  );
}

/** How many of the gravest findings there are, and what the first says. Notes mark nothing. */
function verdictOn(findings: readonly Finding[] | undefined, { catalogue }: Faults): Verdict | undefined {
  const health = findings?.some(({ severity }) => severity === 'ERROR') ? 'ERROR' : 'WARNING';
  const gravest = findings?.filter(({ severity }) => severity === health) ?? [];
  const [first] = gravest;
  return (
    first && {
      status: { health, text: counted(gravest.length, health.toLowerCase()) },
      note: catalogue[first.code]?.title,
    }
  );
}

function domainsOf(snapshot: Snapshot, host: string): Omit<Member, 'card'> {
  if (isInternalHost(snapshot, host)) return { wide: { name: 'Cluster-local', search: '.svc.' } };
  const labels = host.split('.');
  const last = (count: number): Group => {
    const domain = labels.slice(-count).join('.');
    return { name: `In ${domain}`, search: domain };
  };
  return { narrow: last(Math.max(2, labels.length - 1)), wide: last(2) };
}

/** One link for all that join the same two cards. It is broken only if all of them are. */
function bundled(links: readonly Link[], standIns: ReadonlyMap<string, Card>): Link[] {
  const moved = links.flatMap((link) => {
    const [from, to] = [standIns.get(link.from)?.id, standIns.get(link.to)?.id];
    return from && to ? { ...link, from, to } : [];
  });
  return [...groupBy(moved, keyOfLink).values()].map((same) => {
    const first = same.find(({ state }) => state === 'OK') ?? (same[0] as Link);
    return same.length === 1
      ? first
      : { ...first, reason: `${first.reason} It stands for ${counted(same.length, 'link')}.` };
  });
}
