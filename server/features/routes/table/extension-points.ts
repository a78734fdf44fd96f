import type { KindId, KubeObject } from '../../../../common/object.ts';
import type { ObjectCheck } from '../../../model/checks.ts';
import type { Claim } from '../../../model/claim.ts';
import type { Feature } from '../../../model/feature.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { DeliveryReason, EntryPoint, HostTable, Match, Row, Rule } from './types.ts';

// `apis/index.ts` lists the values of each of these.

/** A kind whose objects ask for hosts. The index, checks, watches, write order and the workload graph follow from it. */
export interface RouteKind {
  readonly kind: KindId;
  readonly api: Rule['api'];
  /** The hosts and wildcards that it asks for, `*` where it names none. */
  hostsOf(route: KubeObject): readonly string[];
  /** Its rules as written, wherever they apply. Without this, the hosts that it serves are unknown. */
  rulesOf?(route: KubeObject): readonly WrittenRule[];
  /** The routes of its own kind to which it hands requests. */
  delegatesOf?(route: KubeObject): readonly ServiceName[];
  readonly claims?: readonly Claim[];
  /** Besides those that all kinds with rules get. */
  readonly checks?: readonly ObjectCheck[];
}

export interface WrittenRule {
  readonly rule: Rule;
  readonly matches: readonly Match[];
}

/** Finds routes by host without reading any others. */
export interface RouteFinder {
  /** Those that name exactly this host or wildcard. */
  naming(pattern: string): readonly KubeObject[];
  /** Those that name this host, or a wildcard that covers it. */
  covering(host: string, kind?: KindId): readonly KubeObject[];
  kindOf(route: KubeObject): RouteKind | undefined;
}

/** How the kinds of one API come together in tables, by its specification. Its kinds are those besides its routes. */
export interface RouteApi extends Pick<Feature, 'analyses' | 'reads' | 'writeStages' | 'claims'> {
  readonly name: Rule['api'];
  tablesOf(snapshot: Snapshot, host: string, routes: RouteFinder): HostTable[];
  entryPointsIn(snapshot: Snapshot): EntryPoint[];
  /** The controller of an entry point's class or, where the class is not in view, whatever hints at it. */
  controllerOf?(snapshot: Snapshot, entry: EntryPoint, routes: readonly KubeObject[]): readonly string[];
  /** What keeps a proxy from serving a row at all: no proxy takes it, or its port or certificate is missing. */
  obstaclesAt?(snapshot: Snapshot, table: HostTable, row: Row): DeliveryReason[];
  /** The hosts of the gateways that a route is bound to, which narrow its wildcards. */
  gatewayHostsOf?(snapshot: Snapshot, route: KubeObject): readonly string[];
}

/** Where one implementation departs from its API's specification, or settles what that leaves open. */
export interface ProxyModel {
  readonly api: Rule['api'];
  /** Fits what `RouteApi.controllerOf` gives for its classes. */
  readonly controller: RegExp;
  /** Given all of one host's tables at one entry point, and all the routes that have rules in them. */
  adapt(snapshot: Snapshot, tables: readonly HostTable[], routes: readonly KubeObject[]): HostTable[];
}
