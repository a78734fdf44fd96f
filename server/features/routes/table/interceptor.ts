import type { Field, Origin } from '../../../../common/field.ts';
import { describeObject } from '../../../../common/object.ts';
import { digestOf } from '../../../model/digest.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import type { BackendRef, Condition } from './types.ts';

export type GuardType = 'AUTHENTICATION' | 'AUTHORIZATION' | 'CLIENT_CERTIFICATE' | 'SOURCE_RANGE' | 'HTTPS_REDIRECT';

/** What is known of an interceptor. With neither member, it bears on how a host is served, but not on where a request goes. */
export interface Role {
  /** It turns some callers away, in this way. */
  readonly guard?: GuardType | undefined;
  /** It may answer a request itself, or change where it goes. */
  readonly opaque?: boolean | undefined;
  /** The same, but only for a request that would get an error. */
  readonly opaqueOnErrors?: boolean | undefined;
}

export interface AddressRule {
  readonly ranges: readonly string[];
  /** It is only for the requests that meet all of these. */
  readonly when?: readonly Condition[];
  /** With `ASKS`, the guard goes by something else, such as a login; with `UNKNOWN`, by something that is not modelled. */
  readonly verdict: 'ADMITS' | 'REFUSES' | 'ASKS' | 'UNKNOWN';
}

/** A filter, annotation or policy on a request's way that is not modelled. */
export interface Interceptor extends Role {
  /** `the filter login`. */
  readonly name: string;
  readonly origin: Origin;
  /** Differs whenever its configuration does. It is a digest, as that may hold secrets. */
  readonly setting: string;
  /** For a guard whose ranges are known. The first rule that holds the caller's address decides. */
  readonly byAddress?: readonly AddressRule[] | undefined;
  /** The Services that decide for it. While one cannot answer, it lets no request through. */
  readonly asks?: readonly BackendRef[] | undefined;
  /** In a trace: the caller's address if this guard turns it away, or `ANY_CALLER` if it would turn away any. */
  readonly refuses?: string | undefined;
  /** In a trace: what this guard makes of the request hangs on something that is not modelled. */
  readonly isUndecided?: boolean;
}

export const ANY_CALLER = 'any caller';
export const EVERY_ADDRESS: readonly string[] = ['0.0.0.0/0', '::/0'];

export const OPAQUE: Role = { opaque: true };
export const TO_HTTPS: Role = { guard: 'HTTPS_REDIRECT', opaque: true };

export const GUARD_WORDS: Readonly<Record<GuardType, string>> = {
  AUTHENTICATION: 'a login',
  AUTHORIZATION: 'authorization',
  CLIENT_CERTIFICATE: 'a client certificate',
  SOURCE_RANGE: 'an allowed source address',
  HTTPS_REDIRECT: 'HTTPS',
};

export function interceptor(name: string, origin: Origin, role: Role, configuration: unknown): Interceptor {
  return { name, origin, ...role, setting: digestOf([name, role, configuration ?? null]) };
}

/** A list of ranges that lets every address in is no guard. */
export function sourceRangeRole(ranges: readonly string[]): Role {
  return ranges.some((range) => range.trim() === '0.0.0.0/0') ? {} : { guard: 'SOURCE_RANGE' };
}

/** The rules of an allow list, unless one of its entries is a variable. */
export function admittingOnly(ranges: readonly string[]): AddressRule[] | undefined {
  return ranges.some(hasPlaceholder)
    ? undefined
    : [
        { ranges, verdict: 'ADMITS' },
        { ranges: EVERY_ADDRESS, verdict: 'REFUSES' },
      ];
}

/** For a guard that goes by the caller's address alone. */
export function plainAddressRulesOf({ byAddress }: Interceptor): readonly AddressRule[] | undefined {
  return byAddress?.every(({ verdict, when }) => !when?.length && (verdict === 'ADMITS' || verdict === 'REFUSES'))
    ? byAddress
    : undefined;
}

export function clientCertificateGuard(setting: Field): Interceptor {
  const name = `the TLS settings of ${describeObject(setting.object)}`;
  return interceptor(name, setting, { guard: 'CLIENT_CERTIFICATE' }, setting.value);
}
