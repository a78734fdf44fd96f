// Routes are written from tables, whichever proxy made them. This is the little that a table does not say.

import type { Labels } from '../../../common/object.ts';
import type { ServiceName } from '../../model/kube/hosts.ts';
import type { AddressRule, Interceptor } from '../routes/table/interceptor.ts';
import { plainAddressRulesOf } from '../routes/table/interceptor.ts';
import { ordinaryRows } from '../routes/table/rows.ts';
import type { HostTable, Row } from '../routes/table/types.ts';

/** A guard, told well enough to write it again. */
export type Guard =
  | { readonly type: 'RANGES'; readonly rules: readonly AddressRule[] }
  | {
      readonly type: 'LOGIN_SERVICE';
      readonly service: ServiceName;
      readonly port: number;
      readonly path: string;
      /** Of its answer, those that the backend gets. */
      readonly headers: readonly string[];
    }
  | { readonly type: 'PASSWORDS'; readonly secret: ServiceName }
  | { readonly type: 'CLIENT_CERTIFICATE'; readonly ca: ServiceName };

export interface Guarding {
  readonly interceptor: Interceptor;
  /** Undefined for one that cannot be written. */
  readonly guard: Guard | undefined;
}

/** As the Gateway API's filter has it. */
export interface Cors {
  readonly allowOrigins: readonly string[];
  readonly allowCredentials?: boolean | undefined;
  readonly allowMethods?: readonly string[] | undefined;
  readonly allowHeaders?: readonly string[] | undefined;
  readonly exposeHeaders?: readonly string[] | undefined;
  readonly maxAge?: number | undefined;
}

export interface RowSettings {
  readonly cors?: Cors | undefined;
  readonly responseHeaders?: Labels | undefined;
  /** A duration, such as `30s`. */
  readonly timeout?: string | undefined;
}

export interface Source {
  /** The rows to write, in order. */
  rowsOf(table: HostTable): readonly Row[];
  /** All that may keep a caller from a row's backend. Unless each can be written, the rule is shut. */
  guardsOf(row: Row): readonly Guarding[];
  settingsOf(row: Row): RowSettings;
}

/** For a proxy of which only the tables are known. Whatever is not modelled may be a guard. */
export const TABLES_ALONE: Source = {
  rowsOf: ordinaryRows,
  guardsOf: ({ interceptors = [] }) =>
    interceptors
      .filter(({ guard, opaque }) => (guard ? guard !== 'HTTPS_REDIRECT' : opaque))
      .map((interceptor) => ({ interceptor, guard: rangesOf(interceptor) })),
  settingsOf: () => ({}),
};

/** For a guard that goes by the caller's address alone. */
export function rangesOf(interceptor: Interceptor): Guard | undefined {
  const rules = plainAddressRulesOf(interceptor);
  return rules && { type: 'RANGES', rules };
}
