import type { Origin } from '../../../../common/field.ts';
import type { Action, RouteApi, Row } from './types.ts';

/** A row for every request, which follows from a setting and not from a rule that someone wrote. */
export function implicitRow(api: RouteApi, origin: Origin, name: string, action: Action): Row {
  return {
    rule: { api, origin, name, action, backendRefs: [], traits: [], implicit: true },
    match: { origin, conditions: [] },
    owner: origin.object,
    rank: [],
  };
}

export function httpsRedirectRow(api: RouteApi, origin: Origin): Row {
  const redirect = { status: 301, scheme: 'https', port: 'authority' } as const;
  return implicitRow(api, origin, 'HTTPS redirect', { type: 'redirect', redirect });
}
