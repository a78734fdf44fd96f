import type { KindId, KubeObject } from '../../../../../common/object.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import type { RouteApi, WrittenRule } from '../../table/extension-points.ts';
import type { Criterion, HostTable, LeftOut, Row } from '../../table/types.ts';
import { controllerNameOf, type GatewayListener } from './gateways.ts';

/** A route, as the requests for one host meet it at one listener. */
export interface Attached {
  readonly route: KubeObject;
  readonly rules: readonly WrittenRule[];
  /** Undefined in the mesh, and where the Gateway is not in view. */
  readonly listener: GatewayListener | undefined;
  /** The route's own that fits the host best. */
  readonly hostname: string;
  /** The same, as the listener narrows it. */
  readonly virtualHost: string;
}

/** What one controller makes of all that the Gateway API leaves open. `apis/index.ts` lists them. */
export interface Implementation
  extends Pick<RouteApi, 'analyses' | 'reads' | 'claims' | 'catalogue' | 'checks' | 'sharedSettingsIn'> {
  readonly name: string;
  /** Fits its GatewayClasses' `controllerName`, and the names that such a class usually has. */
  readonly controller: RegExp;
  /**
   * How routes with different hostnames meet. `RANKED`: the more specific first. `POOLED`: by their matches alone.
   * `BEST`: only those of the most specific count, even where none of their rules fits.
   */
  readonly hostnames: 'RANKED' | 'POOLED' | 'BEST';
  /** Whether a listener serves a virtual host. `fitting` are all that cover the host on its port, the best first. */
  serves?(listener: GatewayListener, virtualHost: string, fitting: readonly GatewayListener[]): boolean;
  /** For the ranks of an HTTPRoute's rows. The other kinds have the specification's order. */
  readonly criteria: readonly Criterion[];
  /** With none, the route claims no host. `all` are the routes that meet at the port. */
  rowsOf(snapshot: Snapshot, attached: Attached, all: readonly Attached[]): Row[];
  /** The rules that it drops, where it can say why. */
  leftOutOf?(snapshot: Snapshot, attached: Attached): LeftOut[];
  /** Why a listener gets no request, as a sentence. */
  whyUnserved?(snapshot: Snapshot, listener: GatewayListener): string | undefined;
  /** Where callers come to a listener by other ports than its own, or meet something before its routes. */
  asReached?(snapshot: Snapshot, table: HostTable): HostTable[];
  /** The filters and policies whose effect is in its rows, so that they are no interceptors. */
  readonly understands?: readonly KindId[];
  /** What holds for all of a listener's requests. */
  settingsAt?(snapshot: Snapshot, listener: GatewayListener): Partial<HostTable>;
  /** Why the proxy may not serve a table with these rows, as a sentence. */
  doubtAbout?(rows: readonly Row[]): string | undefined;
  /** What becomes of a rule with a regex that is not RE2. It completes "so …". */
  readonly onInvalidRegex?: string;
}

export function runs(snapshot: Snapshot, gateway: string, { controller }: Implementation): boolean {
  return controller.test(controllerNameOf(snapshot, gateway));
}
