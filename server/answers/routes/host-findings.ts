import { groupBy, perObject } from '../../../common/collections.ts';
import { keyOf, keyOfRef } from '../../../common/object.ts';
import { findingsOf } from '../../changes/findings.ts';
import { sourcesOf } from '../../features/routes/overview/hosts.ts';
import type { Finding } from '../../model/findings.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { filterFindings } from '../core/findings.ts';

const ROUTING_AREAS = ['route', 'nginx', 'knative', 'design', 'istio', 'envoy-gateway', 'policy'];

const GRAVE = ['ERROR', 'WARNING'] as const;

const byObject = perObject((findings: readonly Finding[]) =>
  groupBy(filterFindings(findings, { areas: ROUTING_AREAS, folded: true }), ({ origin }) =>
    keyOf(authoredOrigin(origin).object),
  ),
);

export function findingsOfHost(snapshot: Snapshot, host: string): Finding[] {
  const findings = byObject(findingsOf(snapshot));
  return sourcesOf(snapshot, host).flatMap(({ object }) => findings.get(keyOfRef(object)) ?? []);
}

/** Hosts with errors, then those with warnings, each in the order given. */
export function hostsByGravity(snapshot: Snapshot, hosts: readonly string[]): string[] {
  const byGravest = groupBy(hosts, (host) =>
    GRAVE.find((severity) => findingsOfHost(snapshot, host).some((finding) => finding.severity === severity)),
  );
  return [...GRAVE, undefined].flatMap((severity) => byGravest.get(severity) ?? []);
}
