// A row's action, as the filters and backends of an HTTPRoute's rule.
import { compact, sameJson } from '../../../../common/json.ts';
import type { JsonRecord } from '../../../../common/object.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { TRAEFIK_REDIRECTS } from '../../routes/apis/gateway-api/traefik-limits.ts';
import { variablesIn } from '../../routes/apis/ingress/nginx/variables.ts';
import { hostIn, type Scheme, USUAL_PORT } from '../../routes/request.ts';
import { withoutTrailingSlashes } from '../../routes/table/conditions.ts';
import { describeRewrite } from '../../routes/table/traits.ts';
import type { Action, Destination, PathRewrite, Redirect, RequestEdit } from '../../routes/table/types.ts';
import type { Dialect } from '../dialect.ts';
import { asSubstitution, headBeforeRest, simplePattern, splitFlag } from '../patterns.ts';
import type { PathMatch, Writing } from './matches.ts';

export interface Backend extends ServiceName {
  readonly port: number;
  readonly weight?: number | undefined;
}

export interface RuleAction {
  readonly filters: readonly JsonRecord[];
  /** The `spec` of an HTTPRouteFilter, which only Envoy Gateway has. */
  readonly extension?: JsonRecord | undefined;
  readonly backends: readonly Backend[];
}

/** Why a row cannot be written. `reason` completes "The rule gets no backend, because …". */
export interface Obstacle {
  readonly reason: string;
  readonly remedy: string;
}

interface Place extends Writing {
  readonly scheme: Scheme;
  readonly path: PathMatch;
}

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const MAX_WEIGHT = 1_000_000;
const HOSTNAME = /^[a-z\d]([a-z\d.-]*[a-z\d])?$/;
const LOCATION = /^(?:(\{scheme\}|https?):\/\/(\{\w+\}|(?:\$\{[^}]*\}|[^/:?{])+)(?::(\d+))?)?(.*?)(?:\{query\})?$/i;

export function ruleActionOf(action: Action, place: Place): RuleAction | Obstacle {
  switch (action.type) {
    case 'forward':
      return forwarding(action.destinations, place);
    case 'redirect':
      return redirecting(action.redirect, place);
    case 'respond':
      // Elsewhere, the 500 of a rule with no backend is the nearest to a fixed status.
      return place.dialect.id === 'ENVOY_GATEWAY' && action.status
        ? { filters: [], extension: { directResponse: { statusCode: action.status } }, backends: [] }
        : { filters: [], backends: [] };
    case 'unknown':
      return { reason: `what it does is not known (${action.reason})`, remedy: 'Write the rule by hand.' };
  }
}

function forwarding(destinations: readonly Destination[], place: Place): RuleAction | Obstacle {
  const backends: Backend[] = [];
  const edits = destinations[0]?.edits ?? [];
  const weights = asWholeNumbers(destinations.map(({ weight }) => weight));
  for (const [index, { target, port, instead, edits: own }] of destinations.entries()) {
    if (target.type !== 'service' || instead || !sameJson(own, edits))
      return { reason: 'its backend is no plain Service', remedy: 'Name one that the Gateway’s class supports.' };
    const { namespace, name } = target;
    if (typeof port !== 'number') {
      const which = port === undefined ? 'its port' : `its port \`${port}\``;
      return {
        reason: `an HTTPRoute needs a number, and no Service ${namespace}/${name} in view gives one for ${which}`,
        remedy: 'Bring the Service into view, or write the number in its place.',
      };
    }
    backends.push({ namespace, name, port, weight: destinations.length > 1 ? weights[index] : undefined });
  }
  if (!areStandardEdits(edits))
    return { reason: 'no filter changes a request as it does', remedy: 'Write the rule by hand.' };
  const rewrite = edits.find((edit) => edit.type === 'path')?.rewrite;
  const path = rewrite && pathModifierOf(rewrite, place);
  const replaceRegexMatch = rewrite && !path ? substitutionOf(rewrite, place) : undefined;
  if (rewrite && !path && !replaceRegexMatch) return unwritable(rewrite, place);

  const hostname = hostIn(edits.findLast((edit) => edit.type === 'host')?.value ?? '');
  const isIdle = path?.replacePrefixMatch === place.path.value;
  const urlRewrite = compact({
    hostname: isHostname(hostname) ? hostname : undefined,
    path: isIdle ? undefined : path,
  });
  const requestHeaderModifier = headerModifierOf(edits);
  return {
    filters: [
      ...(requestHeaderModifier ? [{ type: 'RequestHeaderModifier', requestHeaderModifier }] : []),
      ...(urlRewrite ? [{ type: 'URLRewrite', urlRewrite }] : []),
    ],
    extension: replaceRegexMatch && { urlRewrite: { path: { type: 'ReplaceRegexMatch', replaceRegexMatch } } },
    backends,
  };
}

/** The API server takes only whole weights, up to a limit. A table's may be fractions, as from a split within a split. */
function asWholeNumbers(weights: readonly number[]): readonly number[] {
  if (weights.every((it) => Number.isInteger(it) && it <= MAX_WEIGHT)) return weights;
  const sum = weights.reduce((total, it) => total + it, 0);
  const outOf = (total: number): number[] => weights.map((it) => (it / sum) * total);
  const exact = Array.from({ length: 1000 }, (_, index) => index + 1).find((total) =>
    outOf(total).every((it) => Math.abs(it - Math.round(it)) < 1e-9),
  );
  return outOf(exact ?? MAX_WEIGHT).map(Math.round);
}

/** Headers, a fixed host, and at most one change of the path. */
export function areStandardEdits(edits: readonly RequestEdit[]): boolean {
  const isOwn = (edit: RequestEdit): boolean => edit.type.startsWith('hostFrom') || ('keptIn' in edit && !!edit.keptIn);
  return !edits.some(isOwn) && edits.filter(({ type }) => type === 'path').length < 2;
}

function headerModifierOf(edits: readonly RequestEdit[]): JsonRecord | undefined {
  const written = (type: 'set' | 'add'): JsonRecord[] =>
    edits.flatMap((it) => (it.type === type && !hasVariable(it.value) ? { name: it.name, value: it.value } : []));
  const remove = edits.flatMap((edit) => (edit.type === 'remove' ? edit.name : []));
  return compact({ set: written('set'), add: written('add'), remove });
}

/** Undefined where the standard's two ways of changing a path do not serve. */
function pathModifierOf(
  rewrite: PathRewrite,
  { path, style, dialect }: Place,
  isRedirect = false,
): JsonRecord | undefined {
  if (hasVariable(rewrite.value)) return undefined;
  if (rewrite.type === 'full') return { type: 'ReplaceFullPath', replaceFullPath: rewrite.value || '/' };
  if (path.type !== 'PathPrefix' || !['prefix', 'segments', 'groups'].includes(rewrite.type)) return undefined;
  const simple = rewrite.type === 'groups' && style === 'plain' && simplePattern(splitFlag(rewrite.pattern)[1]);
  const head = rewrite.type === 'groups' ? simple && headBeforeRest(simple, rewrite.value) : rewrite.value;
  if (typeof head !== 'string') return undefined;
  const replacePrefixMatch = withoutTrailingSlashes(head) || '/';
  // For the prefix `/`, Envoy leaves no slash after the new prefix. Only Envoy Gateway's redirects keep one that is written.
  const isJoined =
    path.value === '/' && head.endsWith('/') && head !== '/' && ['ENVOY_GATEWAY', 'ISTIO'].includes(dialect.id);
  if (!isJoined) return { type: 'ReplacePrefixMatch', replacePrefixMatch };
  return isRedirect && dialect.id === 'ENVOY_GATEWAY'
    ? { type: 'ReplacePrefixMatch', replacePrefixMatch: head }
    : undefined;
}

function substitutionOf(rewrite: PathRewrite, { dialect }: Place): JsonRecord | undefined {
  if (dialect.id !== 'ENVOY_GATEWAY' || !('pattern' in rewrite) || hasVariable(rewrite.value)) return undefined;
  const { pattern, value } = rewrite.type === 'groups' ? asSubstitution(rewrite.pattern, rewrite.value) : rewrite;
  // With an empty substitution, Envoy Gateway stops updating the whole Gateway.
  return value === '' ? undefined : { pattern, substitution: value };
}

function redirecting(written: Redirect, place: Place): RuleAction | Obstacle {
  const { status, scheme, host, port, path: rewrite } = written.url ? withoutUrl(written, written.url) : written;
  const path = rewrite && pathModifierOf(rewrite, place, true);
  if (rewrite && !path) return unwritable(rewrite, place);
  if (host !== undefined && !isHostname(host))
    return { reason: `a redirect cannot lead to the host \`${host}\``, remedy: 'Have a backend answer with it.' };
  if (rewrite?.value.includes('?') && place.dialect.id !== 'ENVOY_GATEWAY')
    return { reason: 'the standard’s redirects cannot set a query', remedy: 'Have a backend answer with it.' };
  const isOwnPort = typeof port === 'number' && port !== USUAL_PORT[(scheme as Scheme | undefined) ?? place.scheme];
  const changedScheme = scheme === place.scheme && !rewrite ? undefined : scheme;
  const requestRedirect = compact({
    // With no scheme, Traefik does not keep the request's.
    scheme: place.dialect.id === 'TRAEFIK' ? (scheme ?? place.scheme) : changedScheme,
    hostname: host,
    port: isOwnPort ? port : undefined,
    path,
    statusCode: redirectStatusFor(status, place.dialect),
  });
  return { filters: [{ type: 'RequestRedirect', requestRedirect }], backends: [] };
}

/** Of those that the class has, one that is as permanent. */
export function redirectStatusFor(status: number, dialect: Dialect): number {
  if ((dialect.id === 'TRAEFIK' ? TRAEFIK_REDIRECTS : REDIRECT_STATUSES).includes(status)) return status;
  return status === 308 ? 301 : 302;
}

/** A redirect to a whole `Location`, in parts. */
export function withoutUrl({ status, path: rewrite }: Redirect, url: string): Redirect {
  const computed = url.startsWith('{path}') ? rewrite : undefined;
  const [, scheme, host, port, rest = ''] = LOCATION.exec(computed?.value ?? url) ?? [];
  return {
    status,
    scheme: scheme?.startsWith('{') ? undefined : scheme?.toLowerCase(),
    host: host?.startsWith('{') ? undefined : host?.replace(/^[^$]*/, (name) => name.toLowerCase()),
    port: port ? Number(port) : 'usual',
    path: rest.startsWith('{uri')
      ? undefined
      : { ...(computed?.type === 'groups' ? computed : { type: 'full' }), value: rest },
  };
}

function unwritable(rewrite: PathRewrite, { dialect }: Place): Obstacle {
  return {
    reason: `${dialect.name} has no filter for its rewrite (${describeRewrite(rewrite)})`,
    remedy:
      dialect.id === 'TRAEFIK'
        ? 'Name a Middleware with `replacePathRegex` or `redirectRegex` in an ExtensionRef filter.'
        : 'Restate it as one prefix that replaces another, or have the backend do it.',
  };
}

export function isHostname(text: string): boolean {
  return HOSTNAME.test(text) || hasPlaceholder(text);
}

function hasVariable(text: string): boolean {
  return variablesIn(text).length > 0;
}
