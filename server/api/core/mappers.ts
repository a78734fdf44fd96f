import type { Origin } from '../../../common/field.ts';
import type { KubeObject, ObjectRef } from '../../../common/object.ts';
import type { View } from '../../changes/view.ts';
import type { Finding } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import type { Store } from '../../stores/store.ts';

export type SourceMapper = Store;
export type StateMapper = View;
export type ObjectRefMapper = ObjectRef;
export type KubeObjectMapper = KubeObject;
export type OriginMapper = Origin;
export type FindingMapper = Finding;
export type GapMapper = Gap;
