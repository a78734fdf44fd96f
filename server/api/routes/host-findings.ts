import { filterFindings, findingsOf } from '../../changes/findings.ts';
import { sourcesOf } from '../../features/routes/overview/hosts.ts';
import { groupBy, perObject } from '../../model/collections.ts';
import type { Finding } from '../../model/findings.ts';
import { keyOf, keyOfRef } from '../../model/object.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot.ts';

const ROUTING_AREAS = ['route', 'knative', 'design'];

const byObject = perObject((findings: readonly Finding[]) =>
  groupBy(filterFindings(findings, { areas: ROUTING_AREAS, folded: true }), ({ origin }) =>
    keyOf(authoredOrigin(origin).object),
  ),
);

export function findingsOfHost(snapshot: Snapshot, host: string): Finding[] {
  const findings = byObject(findingsOf(snapshot));
  return sourcesOf(snapshot, host).flatMap(({ object }) => findings.get(keyOfRef(object)) ?? []);
}
