import { replaceEvery } from '../regex.ts';
import { authorityOf, type HttpRequest, hostIn, portIn } from '../request.ts';
import { failedCondition } from '../table/conditions.ts';
import type { EarlyAnswer, Match, Redirect, Row } from '../table/types.ts';
import { applyEdits, locationOf } from './edits.ts';
import type { Ending } from './types.ts';

export interface AnsweredEarly extends Pick<EarlyAnswer, 'unmet' | 'skipsGuards'> {
  readonly ending: Pick<Ending, 'outcome' | 'status' | 'location' | 'reason'>;
}

/** Undefined if the request gets as far as the rule's action. */
export function answeredEarly({ rule, match }: Row, sent: HttpRequest): AnsweredEarly | undefined {
  for (const { edits, conditions, action, unmet, skipsGuards } of rule.earlyAnswers ?? []) {
    const request = applyEdits(sent, edits, match);
    if (failedCondition({ ...match, conditions }, request)) continue;
    if (action.type === 'respond')
      return { unmet, skipsGuards, ending: { outcome: 'RESPOND', status: action.status, reason: action.reason } };
    const location = newLocation(request, action.redirect, match);
    if (location) return { unmet, ending: { outcome: 'REDIRECT', status: statusFor(action.redirect, sent), location } };
  }
  return undefined;
}

export function statusFor({ status, keepsMethod }: Redirect, { method }: HttpRequest): number {
  if (!keepsMethod || method === 'GET') return status;
  return status === 301 ? 308 : 307;
}

/** Undefined where it is the request's own URL. */
function newLocation(request: HttpRequest, redirect: Redirect, match: Match): string | undefined {
  const { scheme, authority, path, search, port } = request;
  const { inUrl } = redirect;
  const own = `${scheme}://${inUrl ? authority : authorityOf(scheme, hostIn(authority), portIn(authority))}${path}${search}`;
  const location = inUrl ? replaceEvery(inUrl.pattern, own, inUrl.value) : locationOf(request, redirect, match, port);
  return location === own ? undefined : location;
}
