import { groupBy, perObject } from '../../../common/collections.ts';
import { keyOf, keyOfRef } from '../../../common/object.ts';
import { filterFindings } from '../../answers/core/findings.ts';
import { findingsOf } from '../../changes/findings.ts';
import { sourcesOf } from '../../features/routes/overview/hosts.ts';
import type { Finding } from '../../model/findings.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

const ROUTING_AREAS = ['route', 'nginx', 'traefik', 'openshift', 'alb', 'rollout', 'knative', 'design'];

const byObject = perObject((findings: readonly Finding[]) =>
  groupBy(filterFindings(findings, { areas: ROUTING_AREAS, folded: true }), ({ origin }) =>
    keyOf(authoredOrigin(origin).object),
  ),
);

export function findingsOfHost(snapshot: Snapshot, host: string): Finding[] {
  const findings = byObject(findingsOf(snapshot));
  return sourcesOf(snapshot, host).flatMap(({ object }) => findings.get(keyOfRef(object)) ?? []);
}
