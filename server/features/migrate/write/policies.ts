// Guards, as Envoy Gateway's policies.

import { compact } from '../../../../common/json.ts';
import type { JsonRecord } from '../../../../common/object.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import { canonicalPrefix, parseRange } from '../../bgp/address.ts';
import { ENVOY_GROUP } from '../../routes/apis/envoy-gateway/kinds.ts';
import { type AddressRule, EVERY_ADDRESS } from '../../routes/table/interceptor.ts';
import type { Guard } from '../source.ts';

export const ENVOY_API = `${ENVOY_GROUP}/v1alpha1`;

/** For the `spec` of a SecurityPolicy in `namespace`. A client certificate is a listener's affair. */
export function securityOf(guards: readonly Guard[], namespace: string): JsonRecord | undefined {
  const parts = guards.flatMap((guard): [string, JsonRecord][] => {
    switch (guard.type) {
      case 'RANGES':
        return [['authorization', authorizationOf(guard.rules)]];
      case 'PASSWORDS':
        return [['basicAuth', { users: referenceTo(guard.secret, namespace) }]];
      case 'LOGIN_SERVICE': {
        const backendRefs = [{ ...referenceTo(guard.service, namespace), port: guard.port }];
        const http = compact({ backendRefs, pathOverride: guard.path, headersToBackend: guard.headers });
        // Envoy sends the login only a few headers unasked, and sessions are kept in cookies.
        return [['extAuth', { http, headersToExtAuth: ['cookie'] }]];
      }
      default:
        return [];
    }
  });
  return compact(Object.fromEntries(parts));
}

/** A reference names its namespace only where that is another. */
export function referenceTo({ namespace, name }: ServiceName, from: string): JsonRecord {
  return { name, ...(namespace !== from && { namespace }) };
}

function authorizationOf(all: readonly AddressRule[]): JsonRecord {
  const actionOf = (rule: AddressRule | undefined): string => (rule?.verdict === 'REFUSES' ? 'Deny' : 'Allow');
  const isForAll = ({ ranges }: AddressRule): boolean => EVERY_ADDRESS.every((it) => ranges.includes(it));
  const last = all.findIndex(isForAll);
  const rules = (last < 0 ? all : all.slice(0, last))
    .filter(({ ranges }) => ranges.length > 0)
    .map((rule) => ({ action: actionOf(rule), principal: { clientCIDRs: rule.ranges.map(asCidr) } }));
  return { defaultAction: actionOf(all[last]), ...compact({ rules }) };
}

function asCidr(range: string): string {
  const prefix = parseRange(range);
  return prefix ? canonicalPrefix(prefix) : range;
}
