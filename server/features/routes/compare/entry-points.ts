import { perObject } from '../../../../common/collections.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { kindIdOf, refOf } from '../../../../common/object.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type IngressRule, readIngressSpec } from '../../knative/ingress.ts';
import { isClusterLocal } from '../../knative/names.ts';
import { ownerOf } from '../../knative/ownership.ts';
import { hostsServedBy } from '../lookup/served-hosts.ts';
import { tablesFor } from '../lookup/tables.ts';
import { parseRequest } from '../request.ts';
import { ordinaryRows } from '../table/rows.ts';
import type { EntryPoint, HostTable } from '../table/types.ts';
import { candidateTables, isServing } from '../trace/entry.ts';
import { tryTrace } from '../trace/trace.ts';
import type { Address, Sides } from './addresses.ts';
import { differenceOf, type MovedClass, servedPercent } from './difference.ts';

/** What one entry point shows is not the whole story: the host may have others, before or after. */
export function acrossEntryPoints(sides: Sides<Snapshot>, move: MovedClass): MovedClass {
  if (move.kind === 'STOPS') return servedElsewhere(sides, move) ?? move;
  return move.kind === 'STARTS' ? newlyServed(sides[0], move) : move;
}

/** For a host that moves between two APIs, whose requests are compared as if DNS followed. */
export function newWayIn({ gateway, tables: [before, after] }: Address): Gap[] {
  if (gateway || !before || !after || before.entry.id === after.entry.id) return [];
  return isServing(before) && isServing(after) ? [mustArriveAt(after.entry, before.entry)] : [];
}

function mustArriveAt(now: EntryPoint, old: EntryPoint): Gap {
  return {
    cause: 'NOT_READ',
    reason: `Its requests must now arrive at ${now.label}, not ${old.label}.`,
    remedy: 'Check that DNS leads there, and who can reach it.',
  };
}

function servedElsewhere(sides: Sides<Snapshot>, move: MovedClass): MovedClass | undefined {
  const old = move.before.steps[0]?.table.entry;
  if (!old || old.internal) return undefined;
  for (const { entry } of otherPublicTables(sides[1], move, old)) {
    const there = tryTrace(sides[1], { ...move.request, gateway: entry.gateway });
    if (!there || servedPercent(there) < servedPercent(move.before)) continue;
    const difference = differenceOf(sides, [move.before, there]);
    if (difference?.kind === 'STOPS') continue;
    return {
      ...move,
      kind: 'ENTRY_POINT',
      to: `${difference?.to ?? move.from} through ${entry.label}`,
      toEndings: there.endings,
      details: difference?.details ?? [],
      exposure: difference?.exposure,
      doubts: [mustArriveAt(entry, old), ...(difference?.doubts ?? [])],
    };
  }
  return undefined;
}

function newlyServed(before: Snapshot, move: MovedClass): MovedClass {
  const [step] = move.after.steps;
  if (!step?.winner || step.table.entry.internal) return move;
  const { entry } = step.table;
  const owner = before.find(refOf(step.winner.owner));
  if ((owner && wasClusterLocal(before)(owner)) || isOfLocalIngress(before, step.winner.owner)) {
    const exposure = 'was served only inside the cluster, and becomes public';
    return { ...move, exposure, details: [...move.details, exposure] };
  }
  const isNewHere = !move.before.steps.some(({ table }) => isServing(table));
  const [other] = isNewHere ? otherPublicTables(before, move, entry) : [];
  if (!other || !move.after.backends.length) return move;
  const gap: Gap = {
    cause: 'NOT_READ',
    reason: `It was served at ${other.entry.label}, and becomes reachable at ${entry.label}.`,
    remedy: 'Check who can reach that.',
  };
  return { ...move, doubts: [...move.doubts, gap] };
}

function otherPublicTables(snapshot: Snapshot, { request }: MovedClass, than: EntryPoint): HostTable[] {
  return candidateTables(snapshot, parseRequest(request), undefined).filter(
    (table) => !table.entry.internal && table.entry.id !== than.id && isServing(table),
  );
}

/** net-gateway-api makes a new HTTPRoute for a public host, so it is the Knative Ingress that has a past. */
function isOfLocalIngress(before: Snapshot, route: KubeObject): boolean {
  const ingress = kindIdOf(route) === Kind.HttpRoute ? ownerOf(before, route) : undefined;
  const isLocal = ({ visibility }: IngressRule): boolean => visibility === 'ClusterLocal';
  return !!ingress && !isClusterLocal(route.metadata.labels) && readIngressSpec(ingress).rules.every(isLocal);
}

const wasClusterLocal = perObject((snapshot: Snapshot) =>
  perObject((route: KubeObject): boolean => {
    const own = hostsServedBy(snapshot, route)
      .flatMap((host) => tablesFor(snapshot, host))
      .filter((table) => ordinaryRows(table).some(({ owner }) => owner === route));
    return own.length > 0 && own.every(({ entry }) => entry.internal);
  }),
);
