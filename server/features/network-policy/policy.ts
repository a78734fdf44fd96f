// One form for NetworkPolicy and for the admin and baseline tiers.
import type { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { Selector } from '../../model/kube/selector.ts';
import type { Prefix } from '../bgp/address.ts';
import type { PortRange, Protocol } from './ports.ts';

export const DIRECTIONS = ['egress', 'ingress'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface PodsPeer {
  readonly type: 'pods';
  readonly field: Field;
  /** Undefined for the policy's own namespace. */
  readonly namespaces: Selector | undefined;
  /** Undefined where the peer has none, which takes every pod. */
  readonly pods: Selector | undefined;
}

/** A NetworkPolicy's `ipBlock`, or one of a tier's `networks`. */
export interface BlockPeer {
  readonly type: 'ipBlock' | 'networks';
  readonly field: Field;
  readonly cidr: Prefix;
  readonly except: readonly Prefix[];
}

export type Peer =
  | PodsPeer
  | BlockPeer
  | { readonly type: 'nodes'; readonly field: Field; readonly nodes: Selector }
  | { readonly type: 'domainNames'; readonly field: Field };

/** In a tier, a named port has whatever protocol the pod gives it. */
export type RulePort = { readonly field: Field } & (
  | PortRange
  | { readonly name: string; readonly protocol: Protocol | undefined }
);

export interface Rule {
  readonly field: Field;
  readonly action: 'ALLOW' | 'DENY' | 'PASS';
  /** Empty for anyone. */
  readonly peers: readonly Peer[];
  /** Empty for every port. */
  readonly ports: readonly RulePort[];
}

/** Why the API server refuses a field, as a clause. */
export interface Fault {
  readonly field: Field;
  readonly reason: string;
}

export interface Policy {
  readonly object: KubeObject;
  readonly tier: 'ADMIN' | 'NAMESPACE' | 'BASELINE';
  /** The lowest comes first. NetworkPolicies have no order. */
  readonly priority: number;
  readonly subject: PodsPeer;
  /** Those that it bears on. The rules of another do nothing. */
  readonly directions: readonly Direction[];
  readonly rules: Readonly<Record<Direction, readonly Rule[]>>;
  readonly faults: readonly Fault[];
}
