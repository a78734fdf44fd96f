import type { KubeObject } from '../../../common/object.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

export type NetIstioMapper = Snapshot;
export type KnativeServiceMapper = { readonly snapshot: Snapshot; readonly object: KubeObject };
export type KnativeDomainMapper = KnativeServiceMapper;
export type KnativeChainLinkMapper = KubeObject;
