import type { Backend } from '../../backends/backend.ts';
import type { Origin } from '../../model/field.ts';
import type { Finding } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import type { KubeObject, ObjectRef } from '../../model/object.ts';
import type { View } from '../context.ts';

export type SourceMapper = Backend;
export type StateMapper = View;
export type ObjectRefMapper = ObjectRef;
export type KubeObjectMapper = KubeObject;
export type OriginMapper = Origin;
export type FindingMapper = Finding;
export type GapMapper = Gap;
