import type { Origin } from '../../../../common/field.ts';
import type { KindId, KubeObject, Labels, ObjectRef } from '../../../../common/object.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import type { Viewpoint } from '../../mesh/visibility.ts';
import type { HopVerdict } from '../../network-policy/hop.ts';
import type { Scheme } from '../request.ts';
import type { Interceptor } from './interceptor.ts';

// The one form that all routing APIs lower to: entry point → virtual host → ordered matches → action.

export type ValueTest =
  | { readonly type: 'exact' | 'prefix'; readonly value: string; readonly ignoreCase?: boolean }
  /** A prefix of whole path segments. Its value has no trailing slash, so the root is empty. */
  | { readonly type: 'segments'; readonly value: string }
  /** `written` and `ignoreCase` only describe a pattern that was made from one in another dialect. */
  | { readonly type: 'regex'; readonly value: string; readonly written?: string; readonly ignoreCase?: boolean }
  | { readonly type: 'present' };

export interface Condition {
  /** `unknown` is something that a request does not tell, such as who sent it; `name` then says what. */
  readonly part: 'path' | 'method' | 'authority' | 'scheme' | 'header' | 'query' | 'unknown';
  readonly name: string;
  readonly test: ValueTest;
  /** The test must fail. Except for `present`, a missing value then counts as empty. */
  readonly negated?: boolean;
  /** Of a repeated query parameter, any value may pass the test. Otherwise the first counts. */
  readonly anyValue?: boolean;
}

/** All of its conditions must hold. */
export interface Match {
  readonly origin: Origin;
  readonly conditions: readonly Condition[];
  /** What it asks of the caller, in words, where the table's caller is known to meet that. */
  readonly metByCaller?: string;
  /** Completes "unless …", for its `unknown` conditions. */
  readonly unless?: string;
}

export type PathRewrite =
  /** `prefix` swaps the matched characters, or the whole path after another kind of match. */
  | { readonly type: 'full' | 'prefix' | 'segments'; readonly value: string }
  /** `regex` swaps each match. `groups` swaps the whole path, with `$1` to `$9` from a match at its start. */
  | {
      readonly type: 'regex' | 'groups';
      readonly pattern: string;
      readonly value: string;
      /** A result that is empty leaves the path as it was. */
      readonly unlessEmpty?: boolean;
    }
  | { readonly type: 'prepend'; readonly value: string }
  /** Removes the first of them that the path starts with. */
  | { readonly type: 'strip'; readonly prefixes: readonly string[]; readonly value: '' };

export type RequestEdit =
  | { readonly type: 'set' | 'add'; readonly name: string; readonly value: string }
  | { readonly type: 'remove'; readonly name: string }
  /** With `tellsOld`, the host that is replaced goes into `x-forwarded-host`. */
  | { readonly type: 'host'; readonly value: string; readonly tellsOld?: boolean }
  /** The host becomes that header's value, if it is sent, or what the rewrite makes of the path as it came. */
  | { readonly type: 'hostFromHeader'; readonly name: string; readonly tellsOld?: boolean }
  | { readonly type: 'hostFromPath'; readonly rewrite: PathRewrite; readonly tellsOld?: boolean }
  /** Where it applies, the header `keptIn` gains the prefix that was stripped, or else the old path. */
  | { readonly type: 'path'; readonly rewrite: PathRewrite; readonly keptIn?: string };

export interface Redirect {
  readonly status: number;
  readonly scheme?: string | undefined;
  readonly host?: string | undefined;
  /** A number, or: the listener's; the scheme's usual one; the one in the authority that results. */
  readonly port: number | 'listener' | 'usual' | 'authority';
  readonly path?: PathRewrite | undefined;
  /**
   * The whole `Location`, in place of the scheme, host and port above. It may hold `{scheme}`, `{host}`, `{authority}`,
   * `{forwardedHost}`, `{path}`, `{query}`, `{uri}` (the path and query as sent) and `{uriLessSlash}`.
   */
  readonly url?: string | undefined;
  /** In an early answer: the `Location` is the request's URL with each match replaced. */
  readonly inUrl?: { readonly pattern: string; readonly value: string } | undefined;
  /** Any method but GET gets 307 for 302, and 308 for 301. */
  readonly keepsMethod?: boolean | undefined;
}

export type Target =
  | ({ readonly type: 'service' } & ServiceName)
  /** An Istio destination: a Service's full name, or a ServiceEntry's host. */
  | { readonly type: 'host'; readonly host: string }
  /** Some other kind of object. */
  | ({ readonly type: 'other'; readonly kind: KindId } & ServiceName);

export interface BackendRef {
  readonly origin: Origin;
  readonly target: Target;
  readonly port?: number | string | undefined;
  readonly subset?: string | undefined;
  /** Below `origin`, the field that names the target; `name` if not given. */
  readonly nameField?: string;
  /** In another namespace, it can be used only with a ReferenceGrant. */
  readonly needsGrant?: boolean;
  /** No proxy chooses it: the request goes to the address that was called, in plain text. */
  readonly isPassedThrough?: boolean;
}

export interface Destination extends BackendRef {
  readonly weight: number;
  /** The rule's and its own, in the order in which they apply. */
  readonly edits: readonly RequestEdit[];
  readonly traits: readonly string[];
  /** Set where this share of the requests is never forwarded. */
  readonly instead?: FinalAction | undefined;
}

export type FinalAction =
  | { readonly type: 'redirect'; readonly redirect: Redirect }
  /** With `isNoRoute`, the row only keeps those below it from the request. */
  | {
      readonly type: 'respond';
      readonly status: number | undefined;
      readonly reason: string;
      readonly isNoRoute?: true;
    }
  | { readonly type: 'unknown'; readonly reason: string };

/** What a filter gives to some of a rule's requests, in place of its action. A redirect to the same URL is not given. */
export interface EarlyAnswer {
  /** Of the filters before it. */
  readonly edits: readonly RequestEdit[];
  readonly conditions: readonly Condition[];
  readonly action: Exclude<FinalAction, { type: 'unknown' }>;
  /** The `setting` of each of the row's interceptors that comes after it. */
  readonly unmet: readonly string[];
  /** It comes before every guard that looks at the request, wherever that is set. */
  readonly skipsGuards?: boolean | undefined;
}

/** For a proxy that sends only to backends with endpoints. */
export interface Fallback {
  /** It takes the share of any other that has none. If it has none itself, no other gets a request. */
  readonly main: Destination;
  /** It then takes them all. */
  readonly standIn?: Destination | undefined;
}

export type Action =
  | FinalAction
  | {
      readonly type: 'forward';
      readonly destinations: readonly Destination[];
      readonly fallback?: Fallback | undefined;
    };

/** A setting that shapes an answer from outside the rule that gives it. */
export interface Influence {
  readonly origin: Origin;
  /** A sentence that names the object. */
  readonly reason: string;
}

export interface Rule {
  readonly api: 'ISTIO' | 'GATEWAY_API' | 'INGRESS' | 'KNATIVE' | 'TRAEFIK' | 'OPENSHIFT' | 'ALB';
  readonly origin: Origin;
  readonly name?: string | undefined;
  readonly action: Action;
  /** The first that applies is given. */
  readonly earlyAnswers?: readonly EarlyAnswer[] | undefined;
  /** Every backend that it names, mirrors and those that get no traffic included. */
  readonly backendRefs: readonly BackendRef[];
  /** What else it does to a request, in words that differ whenever the setting does: `timeout 5s`. */
  readonly traits: readonly string[];
  /** Not a rule that someone wrote: a Service's own traffic, a server's HTTPS redirect, a default backend. */
  readonly implicit?: boolean;
  /** One of Knative's readiness routes, or a proxy's own health check. */
  readonly probe?: boolean;
}

/** One step in deciding between two matches that both fit. */
export interface Criterion {
  /** Completes "the winner …". */
  readonly reason: string;
  /** Age or name: nothing that the authors meant. */
  readonly arbitrary?: boolean;
  /** Stated whenever this criterion decides. */
  readonly assumption?: string;
}

export interface Row {
  readonly rule: Rule;
  readonly match: Match;
  /** The object that put it in the table: for a delegate's rule, the root. */
  readonly owner: KubeObject;
  /** One value for each of the table's criteria; lower wins. */
  readonly rank: readonly (number | string)[];
  /** Its place among rows of the same host name is left to the implementation. */
  readonly unranked?: boolean;
  /** Stated whenever this row wins. */
  readonly assumptions?: readonly string[];
  /** The number of the server that it came by, where several share a table. */
  readonly serverPort?: number | undefined;
  /** What else its requests meet on their way. */
  readonly interceptors?: readonly Interceptor[] | undefined;
  readonly influences?: readonly Influence[] | undefined;
}

export interface EntryPoint {
  /** Equal for the tables of one set of proxies, such as two Istio Gateways that select the same pods. */
  readonly id: string;
  readonly type: 'ISTIO_GATEWAY' | 'GATEWAY' | 'INGRESS_CLASS' | 'KNATIVE_CLASS' | 'MESH';
  /** What a request's `gateway` takes. */
  readonly gateway: string;
  /** What else `gateway` may be, where several classes share one table. */
  readonly otherNames?: readonly string[];
  readonly label: string;
  /** Reached only from inside the cluster. */
  readonly internal: boolean;
  /** The labels of an Istio gateway's pods. */
  readonly podSelector?: Labels | undefined;
}

/** Something that names the host but has no row in the table. */
export interface LeftOut {
  readonly origin: Origin;
  readonly reason: string;
  /** For a wildcard VirtualService that a more specific host hides: what it would have served. */
  readonly hiddenRows?: readonly Row[];
}

/** What one entry point does with one host's requests on one port. The first row that fits wins. */
export interface HostTable {
  readonly entry: EntryPoint;
  /** The listener or server, where there is one. */
  readonly listener?: Origin | undefined;
  readonly scheme: Scheme;
  /** Undefined in the mesh, for every port that has no table of its own. */
  readonly port: number | undefined;
  /** Ports of the gateway's Service that lead to `port`. */
  readonly servicePorts: readonly number[];
  /** The most specific name under which the host is served: itself, a wildcard or `*`. */
  readonly virtualHost: string;
  readonly rows: readonly Row[];
  readonly criteria: readonly Criterion[];
  /** What a request gets for a backend that cannot be used; 503 if not given. */
  readonly unusableBackend?:
    | {
        readonly status: number | undefined;
        readonly isAssumed?: boolean;
        /** For a rule that has no backend with any weight, where that differs. */
        readonly ifNone?: number;
        /** What a gRPC client gets in place of a status. */
        readonly grpcStatus?: string;
      }
    | undefined;
  /** The Istio proxy whose table it is, where its pod is known. */
  readonly viewpoint?: Viewpoint | undefined;
  /** In the mesh: the Pod or workload that sends the request, where one is named. */
  readonly caller?: ObjectRef | undefined;
  /** The port on the proxy's pods, where that differs from `port`. */
  readonly listenerPort?: number | undefined;
  /** How the proxy cleans a path before it matches, by Istio's name for it. */
  readonly pathNormalization?: string | undefined;
  /** Rules see the path decoded and resolved, as nginx has it, and a backend gets it as it was sent. */
  readonly matchesDecodedPath?: boolean;
  /** What it does with `%2F` or `%5C` in a path, and with a header that has `_` in its name, before any rule. */
  readonly strictness?: {
    readonly escapedSlashes: 'KEEP' | 'DECODE' | 'REDIRECT' | 'REJECT';
    readonly underscoreHeaders: 'KEEP' | 'DROP' | 'REJECT';
  };
  /** The caller's address is this many from the right of `x-forwarded-for`, or is found in a way that is not modelled. */
  readonly trustedHops?: number | 'UNKNOWN' | undefined;
  /** Set where it believes a proxy before it: the header with the caller's address, and the ranges that may set it. */
  readonly forwardedHeaders?: { readonly address: string; readonly trusted: readonly string[] } | undefined;
  /** The proxy listens here whether or not anyone asked it to, and nobody did. It is traced, but not listed or compared. */
  readonly isIncidental?: boolean;
  /** It is for hosts that its proxy does not know, so it gives way to any entry point that names the host. */
  readonly isLastResort?: boolean;
  /** All of its proxy's listeners are known, so with no table for HTTPS there is none. */
  readonly knowsListeners?: boolean;
  /** A sentence, for two `unranked` rows that both fit. */
  readonly whyUnranked?: string;
  /** What keeps every request from its rows. */
  readonly obstacles?: readonly DeliveryReason[];
  /** For a request that no row takes. */
  readonly influences?: readonly Influence[];
  readonly leftOut: readonly LeftOut[];
  readonly assumptions: readonly string[];
  /** Why the rows may not be the whole truth. */
  readonly unknown?: string | undefined;
  /** Completes "unless …", for `unknown`. */
  readonly unless?: string | undefined;
}

/** What keeps a request that the routes forward from arriving, or may. */
export interface DeliveryReason {
  /** With `REACHES` it is only an assumption. */
  readonly status: 'BLOCKED' | 'UNKNOWN' | 'CONDITIONAL' | 'REACHES';
  readonly cause: (typeof DELIVERY_CAUSES)[number];
  readonly message: string;
  readonly object: ObjectRef;
  /** The setting to change. */
  readonly origin?: Origin | undefined;
  /** The connection that network policies deny, as `reach` takes it. */
  readonly connection?: HopVerdict['connection'];
  /** What the caller gets. */
  readonly httpStatus?: number | undefined;
}

export const DELIVERY_CAUSES = [
  'PROXY',
  'GATEWAY_PORT',
  'LISTENER',
  'CERTIFICATE',
  'NOT_ACCEPTED',
  'GUARD',
  'AUTHORIZATION',
  'NETWORK_POLICY',
  'SERVICE',
  'PORT',
  'PODS',
  'TLS_MODE',
] as const;
