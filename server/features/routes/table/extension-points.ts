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
  /** Where its proxy finds a backend otherwise than by the Service's name and port. */
  rulesAsRead?(snapshot: Snapshot, route: KubeObject): readonly Rule[];
  /** Where its proxy completes some of `hostsOf`, such as with a domain of its own. */
  hostsAsServed?(snapshot: Snapshot, route: KubeObject): readonly string[];
  /** The objects with no hosts, of its own API, to which it hands requests. */
  delegatesOf?(route: KubeObject): readonly ServiceName[];
  readonly claims?: readonly Claim[];
  /** Besides those that all kinds with rules get. */
  readonly checks?: readonly ObjectCheck[];
}

export interface WrittenRule {
  readonly rule: Rule;
  readonly matches: readonly Match[];
  /** Where a rule has hosts of its own, and not all of its route's. */
  readonly hosts?: readonly string[];
}

/** Finds routes by host without reading any others. */
export interface RouteFinder {
  /** Those that name exactly this host or wildcard. */
  naming(pattern: string): readonly KubeObject[];
  /** Those that name this host, or a wildcard that covers it. */
  covering(host: string, kind?: KindId): readonly KubeObject[];
  kindOf(route: KubeObject): RouteKind | undefined;
}

interface SharesSettings {
  /** As JSON, what its tables are made from besides a host's own routes. A plan that changes it compares every host. */
  sharedSettingsIn?(snapshot: Snapshot): unknown;
}

/** How the kinds of one API come together in tables, by its specification. Its kinds are those besides its routes. */
export interface RouteApi
  extends Pick<Feature, 'analyses' | 'reads' | 'writeStages' | 'claims' | 'catalogue' | 'checks'>,
    SharesSettings {
  readonly name: Rule['api'];
  /** Whether it serves this route of another API, which then never sees it. */
  takesOver?(snapshot: Snapshot, route: KubeObject): boolean;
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
export interface ProxyModel extends SharesSettings {
  readonly api: Rule['api'];
  /** Fits what `RouteApi.controllerOf` gives for its classes. */
  readonly controller: RegExp;
  /** Given all of one host's tables at one entry point, and all the routes that have rules in them. */
  adapt(snapshot: Snapshot, tables: readonly HostTable[], routes: readonly KubeObject[]): HostTable[];
}

/** How far an annotation is understood. A guard makes delivery conditional, and tuning is compared as it is written. */
export const ANNOTATION_ROLES = ['MODELLED', 'GUARD', 'TUNING', 'UNKNOWN'] as const;

export type AnnotationRole = (typeof ANNOTATION_ROLES)[number];

export interface AnnotationNote {
  readonly name: string;
  readonly role: AnnotationRole;
  readonly explanation: string | undefined;
  /** Why it does not do that here. */
  readonly ignored: string | undefined;
}

/**
 * A proxy whose tables are not its API's with some changes, because a route for one host can bear on any other. It
 * builds them itself, and its API never sees the routes that it takes.
 */
export interface WholeProxyModel {
  /** Of its routes. */
  readonly kind: KindId;
  readonly claims: readonly Claim[];
  /** A JSON Schema for each annotation that it reads, by name. */
  readonly annotationSchemas: Readonly<Record<string, unknown>>;
  takes(snapshot: Snapshot, route: KubeObject): boolean;
  /** A plan compares each host whose tables are not the very same objects, so they should come from `derive`. */
  tablesOf(snapshot: Snapshot, host: string): readonly HostTable[];
  /** Every host and wildcard that may have tables of its own. */
  hostsIn(snapshot: Snapshot): readonly string[];
  /** The hosts that a route's rules serve without naming them. */
  furtherHostsOf(snapshot: Snapshot, route: KubeObject): readonly string[];
  /** A route's rules as written, with each backend as the proxy finds it. */
  rulesOf(snapshot: Snapshot, route: KubeObject): readonly Rule[];
  annotationsOf(snapshot: Snapshot, route: KubeObject): readonly AnnotationNote[];
}
