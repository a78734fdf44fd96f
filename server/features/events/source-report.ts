import { Field } from '../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, kindIdOf, namespaceOf } from '../../../common/object.ts';
import type { Finding } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { coverageGaps } from '../../model/snapshot/coverage.ts';
import { findNamed, type Named } from '../../model/snapshot/find-named.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { podsOfWorkload } from '../workloads/ownership.ts';
import { type Adapter, adapterOf } from './adapter.ts';
import { eventFindingsIn } from './checks.ts';
import type { Destination } from './destination.ts';
import { type Emission, emissionsOf } from './emissions.ts';
import { type Exposure, exposureOf } from './exposure.ts';
import { eventingKinds, listInNamespaceOrAll, sourcesIn } from './inventory.ts';
import { scheduleOf } from './ping.ts';
import { type Confinement, confinementOf, type Rights, rightsOf } from './safety.ts';
import { nextRuns } from './schedule.ts';
import { sourceKindIds } from './source-kinds.ts';
import { type EventingStatus, statusOf } from './status.ts';
import { sinkOf } from './subscriptions.ts';

/** All that is known of one source. */
export interface SourceReport {
  readonly object: KubeObject;
  readonly status: EventingStatus;
  readonly sink: Destination;
  /** Where its controller says that events go now. */
  readonly reportedSinkUri: string | undefined;
  readonly adapter: Adapter & { readonly pods: readonly KubeObject[] };
  readonly rights: Rights;
  readonly confinement: Confinement;
  readonly exposure: Exposure;
  readonly emissions: readonly Emission[];
  readonly findings: readonly Finding[];
}

export interface UpcomingRuns {
  readonly timezone: string;
  /** In RFC 3339 form. */
  readonly nextRuns: readonly string[];
}

const RUNS_SHOWN = 5;

export function reportOn(snapshot: Snapshot, source: KubeObject): SourceReport {
  const adapter = adapterOf(snapshot, source);
  return {
    object: source,
    status: statusOf(source),
    sink: sinkOf(snapshot, source),
    reportedSinkUri: Field.of(source, 'status', 'sinkUri').text(),
    adapter: { ...adapter, pods: adapter.workloads.flatMap((workload) => podsOfWorkload(snapshot, workload)) },
    rights: rightsOf(snapshot, source, adapter),
    confinement: confinementOf(source, adapter),
    exposure: exposureOf(snapshot, source),
    emissions: emissionsOf(snapshot, source),
    findings: eventFindingsIn(snapshot, namespaceOf(source)).filter(
      ({ origin }) => keyOf(origin.object) === keyOf(source),
    ),
  };
}

/** Only a PingSource with a valid schedule has any. */
export function upcomingRuns(source: KubeObject, now: Date): UpcomingRuns | undefined {
  const read = kindIdOf(source) === Kind.PingSource ? scheduleOf(source) : undefined;
  if (!read || 'fault' in read) return undefined;
  const runs = nextRuns(read.schedule, now, RUNS_SHOWN);
  return { timezone: read.schedule.timezone, nextRuns: runs.map((run) => run.toISOString()) };
}

/** All sources, or those of one namespace whose name or kind contains `search`. */
export function listSources(snapshot: Snapshot, namespace?: string, search = ''): KubeObject[] {
  return listInNamespaceOrAll(snapshot, namespace, sourcesIn).filter((source) =>
    describeObject(source).toLowerCase().includes(search.toLowerCase()),
  );
}

export function findSource(snapshot: Snapshot, named: Named): KubeObject {
  return findNamed(snapshot, sourceKindIds(snapshot), named);
}

/** Why the catalogue, the lists and the flow may be incomplete. */
export function eventingGaps(snapshot: Snapshot, namespace?: string): Gap[] {
  return [
    ...coverageGaps(snapshot, [Kind.CustomResourceDefinition]),
    ...eventingKinds(snapshot).flatMap((kind) => coverageGaps(snapshot, [kind], namespace)),
  ];
}
