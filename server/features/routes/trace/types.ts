import type { Proviso } from '../proviso.ts';
import type { HttpRequest, TraceRequest } from '../request.ts';
import type { Interceptor } from '../table/interceptors/interceptor.ts';
import type { EntryPoint, HostTable, Row, ServiceName } from '../table/types.ts';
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
}

export interface Trace
  extends Pick<Ending, 'outcome' | 'expected' | 'unless' | 'forwarded' | 'status' | 'location' | 'reason'> {
  readonly request: TraceRequest;
  readonly backends: readonly (Backend & { readonly percent: number })[];
  readonly endings: readonly Ending[];
  /** Empty if no entry point serves the host and port. */
  readonly steps: readonly TraceStep[];
  readonly alternatives: readonly EntryPoint[];
  readonly assumptions: readonly string[];
}
