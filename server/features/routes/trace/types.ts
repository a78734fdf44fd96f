import type { ServiceName } from '../../../model/kube/hosts.ts';
import type { Proviso } from '../proviso.ts';
import type { HttpRequest, TraceRequest } from '../request.ts';
import type { Interceptor } from '../table/interceptor.ts';
import type { Destination, EntryPoint, HostTable, Row } from '../table/types.ts';
import type { Backend } from './backends.ts';

export type Outcome = 'FORWARD' | 'REDIRECT' | 'RESPOND' | 'NO_ROUTE' | 'UNKNOWN';

export interface Forwarded {
  readonly host: string;
  /** Without the query, which is passed on as it is. */
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
}

/** How one share of the requests ends. */
export interface Ending {
  readonly outcome: Outcome;
  /** For UNKNOWN: the outcome if nothing in `unless` comes true. The other members then describe that outcome. */
  readonly expected?: Outcome | undefined;
  readonly unless: readonly Proviso[];
  /** From every rule on the way. */
  readonly interceptors: readonly Interceptor[];
  /** Of all requests. */
  readonly percent: number;
  readonly backend?: Backend | undefined;
  readonly forwarded?: Forwarded | undefined;
  readonly status?: number | undefined;
  readonly location?: string | undefined;
  /** Why it is answered at the gateway, has no route or is not known. */
  readonly reason?: string | undefined;
  /** Timeouts, faults, mirrors and settings that we do not model, from every rule on the way. */
  readonly traits: readonly string[];
  /** The same of the backend: a DestinationRule's settings, an external name. */
  readonly backendTraits?: readonly string[];
  /** The proxy answers before any rule, for how the request is written: no sign that the host is not served. */
  readonly isForItsForm?: boolean;
  /** What a gRPC call gets in place of a status. */
  readonly grpcStatus?: string | undefined;
  /** For NO_ROUTE: it is a TCP or TLS connection, which gets no status. */
  readonly isConnection?: boolean;
  /** It comes back to a rule that has already forwarded it. */
  readonly loops?: boolean;
}

/** One pass through an entry point. */
export interface TraceStep {
  readonly table: HostTable;
  /** As it arrives here. */
  readonly request: HttpRequest;
  readonly percent: number;
  /** For a hop: the Service that led back to a gateway. */
  readonly through: ServiceName | undefined;
  readonly winner: Row | undefined;
  /** What becomes of each share. There is always at least one. */
  readonly branches: readonly TraceBranch[];
}

/** A share of a step's requests, which either ends or comes to a gateway again. */
export type TraceBranch = {
  /** The backend that the rule names for it; undefined where the rule answers by itself, or none fits. */
  readonly destination?: Destination | undefined;
} & ({ readonly ending: Ending } | { readonly next: TraceStep });

export interface Trace
  extends Pick<Ending, 'outcome' | 'expected' | 'unless' | 'forwarded' | 'status' | 'location' | 'reason'> {
  readonly request: TraceRequest;
  readonly backends: readonly (Backend & { readonly percent: number })[];
  /** The leaves of the tree. */
  readonly endings: readonly Ending[];
  /** The nodes of the tree, depth first from its root. Empty if no entry point serves the host and port. */
  readonly steps: readonly TraceStep[];
  readonly alternatives: readonly EntryPoint[];
  readonly assumptions: readonly string[];
}
