// How one request ends on ingress-nginx and on a Gateway, with the two proxies' ways of saying the same thing set aside.

import { sortedUnique } from '../../../../common/text.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { filtersAt } from '../../routes/apis/gateway-api/rows.ts';
import type { Sides } from '../../routes/compare/addresses.ts';
import { type Difference, differenceOf } from '../../routes/compare/difference.ts';
import { hostIn, parseRequest, type TraceRequest } from '../../routes/request.ts';
import type { Interceptor } from '../../routes/table/interceptor.ts';
import { responseHeaderTrait } from '../../routes/table/traits.ts';
import type { Row } from '../../routes/table/types.ts';
import { decodedPath } from '../../routes/trace/paths.ts';
import { expectedOutcome } from '../../routes/trace/provisos.ts';
import type { Ending, Forwarded, Trace } from '../../routes/trace/types.ts';
import type { Cors, Guarding, Source } from '../source.ts';
import { guardsAmong, metFrom } from './guards.ts';
import { isPreflight, isSameLocation, type MinorKind } from './minor.ts';

export interface Judged {
  readonly difference: Difference | undefined;
  readonly minor: MinorKind | undefined;
}

/** A Gateway's settings that change what a caller or a backend gets. Timeouts and retries are tuning. */
const TELLING_TRAIT = /^(response header (?!strict-transport-security )|requestMirror )/;

/** `source` is that of the first trace. */
export function judge(
  sides: Sides<Snapshot>,
  request: TraceRequest,
  [before, after]: Sides<Trace>,
  source: Source,
): Judged {
  const [old, now] = [before.steps[0]?.winner, after.steps[0]?.winner];
  const settings = old ? source.settingsOf(old) : {};
  const cors = now && corsOf(now);
  if (isPreflight(request) && settings.cors && cors && expectedOutcome(after) === 'RESPOND')
    return { difference: undefined, minor: 'PREFLIGHT' };

  const headers = Object.entries(settings.responseHeaders ?? {})
    .map(([name, value]) => responseHeaderTrait({ type: 'set', name: name.toLowerCase(), value }))
    .filter((it) => TELLING_TRAIT.test(it));
  const was = comparable(before, request, old ? source.guardsOf(old) : [], () => [
    ...headers,
    ...describeCors(settings.cors),
  ]);
  const is = comparable(after, request, guardsAmong(now?.interceptors ?? []), ({ traits }) => [
    ...traits.filter((it) => TELLING_TRAIT.test(it)),
    ...describeCors(cors),
  ]);
  const isBroken = ({ outcome, status }: Ending): boolean =>
    outcome === 'RESPOND' && (status === 500 || status === 503);
  const [broken] = old?.rule.action.type === 'forward' ? was.endings.filter(isBroken) : [];
  let minor: MinorKind | undefined;
  const endings = is.endings.map((ending) => {
    if (broken && isBroken(ending)) {
      if (ending.status !== broken.status) minor = 'BROKEN_BACKEND';
      return { ...broken, percent: ending.percent };
    }
    const { location } = was;
    if (!location || location === ending.location || !isSameLocation(location, ending.location)) return ending;
    minor = 'REDIRECT_FORM';
    return { ...ending, location };
  });
  const difference = differenceOf(sides, [was, { ...is, endings }]);
  return {
    difference: difference && { ...difference, fromEndings: before.endings, toEndings: after.endings, doubts: [] },
    minor: difference ? undefined : minor,
  };
}

/** What is in doubt is taken as expected, since each doubt is a task of its own. */
function comparable(
  trace: Trace,
  request: TraceRequest,
  guards: readonly Guarding[],
  traitsOf: (ending: Ending) => string[],
): Trace {
  const address = request.from?.ip;
  // Ranges are compared by examples with an address.
  const interceptors = metFrom(
    address,
    address ? guards : guards.filter(({ guard }) => guard?.type !== 'RANGES'),
    request,
  ).map(({ key, interceptor }): Interceptor => ({ ...interceptor, setting: key, opaque: false }));
  const endings = trace.endings.map((ending): Ending => {
    const outcome = expectedOutcome(ending);
    return {
      ...ending,
      outcome,
      unless: [],
      interceptors: outcome === 'NO_ROUTE' ? [] : interceptors,
      traits: ending.backend ? sortedUnique(traitsOf(ending)) : [],
      forwarded: ending.forwarded && plainly(ending.forwarded, request),
    };
  });
  return { ...trace, outcome: expectedOutcome(trace), unless: [], endings };
}

/** nginx always passes the host that was asked for in X-Forwarded-Host, and Envoy does where it rewrites the host. */
function plainly({ host, path, headers }: Forwarded, request: TraceRequest): Forwarded {
  const asked = hostIn(parseRequest(request).authority);
  const kept = Object.entries(headers).filter(([name, value]) => name !== 'x-forwarded-host' || value !== asked);
  return { host, path: path.includes('%') ? (decodedPath(path) ?? path) : path, headers: Object.fromEntries(kept) };
}

function corsOf({ rule: { origin } }: Row): Cors | undefined {
  const filter = filtersAt(origin, 'CORS')[0];
  return (
    filter && {
      allowOrigins: filter.at('cors', 'allowOrigins').texts(),
      allowCredentials: filter.at('cors', 'allowCredentials').boolean(),
      exposeHeaders: filter.at('cors', 'exposeHeaders').texts(),
    }
  );
}

/** As far as it shows outside a preflight. */
function describeCors(cors: Cors | undefined): string[] {
  if (!cors) return [];
  const listOf = (names: readonly string[] = []): string =>
    sortedUnique(names.map((it) => it.toLowerCase())).join(', ');
  const exposed = listOf(cors.exposeHeaders);
  return [
    `CORS for ${listOf(cors.allowOrigins)}${cors.allowCredentials ? ' with credentials' : ''}${exposed && `, exposing ${exposed}`}`,
  ];
}
