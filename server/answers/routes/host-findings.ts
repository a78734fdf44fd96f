import { keyOfRef } from '../../../common/object.ts';
import { sourcesOf } from '../../features/routes/overview/hosts.ts';
import type { Finding } from '../../model/findings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { findingsOn } from '../core/gravity.ts';

const ROUTING_AREAS = ['route', 'nginx', 'knative', 'design', 'istio', 'envoy-gateway', 'policy'];

export function findingsOfHost(snapshot: Snapshot, host: string): Finding[] {
  return sourcesOf(snapshot, host).flatMap(({ object }) => findingsOn(snapshot, keyOfRef(object), ROUTING_AREAS));
}
