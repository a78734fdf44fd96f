import type { KubeObject } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';

export type NetIstioMapper = Snapshot;
export type KnativeServiceMapper = { readonly snapshot: Snapshot; readonly object: KubeObject };
export type KnativeDomainMapper = KnativeServiceMapper;
export type KnativeChainLinkMapper = KubeObject;
