// Logins, source ranges and client certificates: what decides whether a request that is forwarded gets through.

import { Field } from '../../../../../../common/field.ts';
import { sortedUnique } from '../../../../../../common/text.ts';
import { digestOf } from '../../../../../model/digest.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../../../model/kube/placeholders.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { isTrimmed } from '../../../../../model/snapshot/trimmed.ts';
import {
  type AddressRule,
  EVERY_ADDRESS,
  type GuardType,
  type Interceptor,
  interceptor,
  sourceRangeRole,
} from '../../../table/interceptor.ts';
import { ANNOTATION_TYPES } from './annotation-types.ts';
import { loginLostTo } from './denials.ts';
import type { NginxIngress } from './ingresses.ts';
import type { Server } from './servers.ts';
import { describeSetting, isOff, type Setting, type SettingMap, type Settings } from './settings.ts';
import { itemsOf } from './values.ts';

export interface ClientCertificate {
  readonly guard: Interceptor;
  /** It tests the certificate's subject, which plain HTTP has none of. */
  readonly refusesPlainHttp: boolean;
}

const ACME_PATH = '/.well-known/acme-challenge';

/** Whether one of the ConfigMap's lists spares a location. It goes by the location's own text, not by the request. */
export function isSpared(
  { keys }: Settings,
  key: 'no-auth-locations' | 'no-tls-redirect-locations',
  text: string,
): boolean {
  return itemsOf(keys.get(key)?.value ?? ACME_PATH).some((start) => text.startsWith(start));
}

export function isAcmePath(text: string): boolean {
  return text.startsWith(ACME_PATH);
}

/** On the location of that text. A catch-all's root may have no Ingress. */
export function guardsAt(settings: Settings, ingress: NginxIngress | undefined, text: string): Interceptor[] {
  const inForce: SettingMap = ingress?.inForce ?? new Map();
  const logins = ingress && !isSpared(settings, 'no-auth-locations', text) ? loginsOf(ingress) : [];
  const allow = inForce.get('allowlist-source-range') ?? inForce.get('whitelist-source-range');
  const deny = inForce.get('denylist-source-range') ?? (allow ? undefined : settings.keys.get('block-cidrs'));
  const [allowed, denied] = [itemsOf(allow?.value), itemsOf(deny?.value)];
  const isOpenToAll = allow !== undefined && !sourceRangeRole(allowed).guard;
  const byAddress = (ifDenied: AddressRule['verdict'], otherwise: AddressRule['verdict']): AddressRule[] | undefined =>
    hasPlaceholder([...allowed, ...denied].join())
      ? undefined
      : [
          { ranges: denied, verdict: ifDenied },
          { ranges: allowed, verdict: 'ADMITS' },
          { ranges: EVERY_ADDRESS, verdict: otherwise },
        ];

  if (logins.length > 0 && inForce.get('satisfy')?.value === 'any') {
    if (isOpenToAll && !deny) return [];
    return logins.map((login) => ({
      ...guardOf('AUTHENTICATION', login, [detailsOf(inForce, /^auth-(?!tls)/), allowed, denied]),
      byAddress: byAddress('ASKS', 'ASKS'),
    }));
  }
  const range = allow && !isOpenToAll ? allow : deny;
  return [
    ...logins.map((login) => guardOf('AUTHENTICATION', login, detailsOf(inForce, /^auth-(?!tls)/))),
    ...(range
      ? [
          {
            ...guardOf('SOURCE_RANGE', range, null),
            // Neither the order of the ranges counts, nor under which name they are written.
            setting: digestOf([sortedUnique(allowed), sortedUnique(denied)]),
            byAddress: byAddress('REFUSES', allow ? 'REFUSES' : 'ADMITS'),
          },
        ]
      : []),
  ];
}

/** The oldest Ingress with a usable `auth-tls-secret` decides for the whole server. */
export function clientCertificateOf(snapshot: Snapshot, { members }: Server): ClientCertificate | undefined {
  const { inForce } = members.find((it) => hasCa(snapshot, it.inForce.get('auth-tls-secret'))) ?? {};
  const secret = inForce?.get('auth-tls-secret');
  if (!inForce || !secret) return undefined;
  const refusesPlainHttp = inForce.has('auth-tls-match-cn');
  const isOptional = /^(off|optional)/.test(inForce.get('auth-tls-verify-client')?.value ?? '');
  return isOptional && !refusesPlainHttp
    ? undefined
    : { guard: guardOf('CLIENT_CERTIFICATE', secret, detailsOf(inForce, /^auth-tls-/)), refusesPlainHttp };
}

function loginsOf(ingress: NginxIngress): Setting[] {
  const { inForce, settings } = ingress;
  const own = loginLostTo(ingress) ? undefined : inForce.get('auth-url');
  const global = isOff(inForce, 'enable-global-auth') ? undefined : settings.keys.get('global-auth-url');
  return [own ?? global ?? [], inForce.get('auth-type') ?? []].flat();
}

function guardOf(guard: GuardType, setting: Setting, details: unknown): Interceptor {
  return interceptor(describeSetting(setting), setting.field, { guard }, [setting.value, details]);
}

function detailsOf(inForce: SettingMap, names: RegExp): Record<string, string> {
  const own = [...inForce].filter(([name]) => names.test(name) && ANNOTATION_TYPES.get(name)?.role === 'GUARD');
  return Object.fromEntries(own.map(([name, { value }]) => [name, value]));
}

/** Only a Secret whose keys are in view can be seen to lack it. */
function hasCa(snapshot: Snapshot, setting: Setting | undefined): boolean {
  if (!setting) return false;
  const [namespace, name = ''] = setting.value.split('/');
  const secret = snapshot.get(Kind.Secret, namespace, name);
  const keys =
    secret && !isTrimmed(secret) ? ['data', 'stringData'].flatMap((it) => Field.of(secret, it).entries()) : [];
  return keys.length === 0 || keys.some(([key]) => key === 'ca.crt');
}
