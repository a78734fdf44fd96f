import { ROUTING_AREAS } from '../../../common/areas.ts';
import { keyOfRef } from '../../../common/object.ts';
import { sourcesOf } from '../../features/routes/overview/hosts.ts';
import type { Finding } from '../../model/findings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { findingsOn } from '../core/gravity.ts';

const AREAS = [...ROUTING_AREAS, 'policy'];

export function findingsOfHost(snapshot: Snapshot, host: string): Finding[] {
  return sourcesOf(snapshot, host).flatMap(({ object }) => findingsOn(snapshot, keyOfRef(object), AREAS));
}
