// Where a location sends the requests that it does not answer itself, and what it does to them.
import { RE2JS } from 're2js';
import { Field } from '../../../../../../common/field.ts';
import { describeObject } from '../../../../../../common/object.ts';
import { interceptor, OPAQUE, sourceRangeRole } from '../../../table/interceptor.ts';
import { describeEdit } from '../../../table/traits.ts';
import type { Action, Condition, Destination, Influence, RequestEdit } from '../../../table/types.ts';
import { annotationsOf } from '../paths.ts';
import type { Annotation } from './annotations.ts';
import { pathRewriteAt } from './answers.ts';
import { defaultBackendOf, destinationOf, standInOf } from './backends.ts';
import { type Canary, canaryOn, isListedBy } from './canaries.ts';
import { guardsAt } from './guards.ts';
import type { NginxIngress } from './ingresses.ts';
import { headerConditions } from './pcre.ts';
import type { Location } from './servers.ts';
import { configMapNamed, type SettingMap } from './settings.ts';
import type { Site, Step } from './steps.ts';
import { itemsOf } from './values.ts';

/** Modelled, but to an effect that a trace of a healthy backend does not show. */
const COMPARED_TOO = /^(enable-cors|cors-allow-origin|default-backend)$/;
/** Of a canary's own settings, only those of its upstream count. */
const OF_UPSTREAM = /\/(affinity|session-cookie|load-balance|upstream-hash-by|service-upstream)[^/]*: /;

/** Empty for an implicit root with no backend. */
export function forwardingAt(site: Site, location: Location): Step[] {
  const { snapshot, controller } = site;
  const { sendsAs, ingress, inForce } = location.claim;
  const backend = sendsAs ? destinationOf(snapshot, sendsAs) : defaultBackendOf(snapshot, controller);
  if (!backend) return [];
  const headers = headersOfController(site);
  const edits = [...editsAt(location), ...headers.edits];
  const main = { ...backend, edits };
  const standIn = sendsAs && standInOf(snapshot, inForce);
  const canary = sendsAs && canaryOn(snapshot, controller.id, sendsAs.upstream);
  const fallback = standIn || canary ? { main, standIn: standIn && { ...standIn, edits } } : undefined;
  const common = {
    traits: [...(ingress ? traitsOf(ingress) : []), ...headers.traits],
    interceptors: guardsAt(controller.settings, ingress, location.text),
  };
  const forward = (...destinations: Destination[]): Action => ({ type: 'forward', destinations, fallback });
  if (!canary) return [{ ...common, action: forward(main) }];

  const traits = traitsOf(canary.steeredBy).filter((it) => OF_UPSTREAM.test(it));
  const second = { ...destinationOf(snapshot, canary.path), edits, traits };
  const shared = { ...common, influences: [influenceOf(canary, site, location)] };
  const { weight, total } = weightOf(canary.steeredBy.inForce);
  const split = forward({ ...main, weight: total - weight }, { ...second, weight });
  const cookie = affinityCookieOf(inForce);
  const session = interceptor('a session that is bound to one side of the canary', canary.path.field, OPAQUE, null);
  return [
    ...(cookie
      ? [{ ...shared, name: 'session', when: [cookie], action: split, interceptors: [...common.interceptors, session] }]
      : []),
    ...choicesOf(canary.steeredBy.inForce).map(({ when, isForCanary }) => ({
      ...shared,
      name: isForCanary ? 'canary' : 'never the canary',
      origin: canary.path.field,
      when,
      action: forward(isForCanary ? second : main),
    })),
    { ...shared, action: split },
  ];
}

/** The annotations that are compared as they are written: all but those whose whole effect is in the table. */
export function traitsOf({ object, annotations }: NginxIngress): string[] {
  const inTable = [...annotations.values()].filter(isInTable).map(({ field }) => field.path.at(-1));
  return annotationsOf(object).flatMap(([name, value]) =>
    inTable.includes(name) ? [] : `annotation ${name}: ${value}`,
  );
}

function isInTable({ name, value, type, isOpen }: Annotation): boolean {
  // A list that lets everyone in makes no guard, so nothing else would show a change to it.
  if (name.endsWith('-source-range')) return sourceRangeRole(itemsOf(value)).guard !== undefined;
  return type?.role === 'MODELLED' && !isOpen && !COMPARED_TOO.test(name);
}

export function weightOf(inForce: SettingMap): { weight: number; total: number } {
  const numberAt = (name: string): number => Number(inForce.get(name)?.value) || 0;
  const total = Math.max(numberAt('canary-weight-total'), 100);
  return { weight: Math.min(Math.max(numberAt('canary-weight'), 0), total), total };
}

interface Choice {
  readonly when: readonly Condition[];
  readonly isForCanary: boolean;
}

/** What decides before the weight does, in order. */
export function choicesOf(inForce: SettingMap): Choice[] {
  const valueAt = (name: string): string | undefined => inForce.get(`canary-by-${name}`)?.value;
  // nginx looks a header up under a name in which `-` and `_` are the same.
  const [name, cookie] = [valueAt('header')?.toLowerCase().replaceAll('_', '-'), valueAt('cookie')];
  const [value, pattern] = [valueAt('header-value'), valueAt('header-pattern')];
  const alwaysOrNever = (condition: (word: string) => Condition): Choice[] =>
    ['always', 'never'].map((word) => ({ when: [condition(word)], isForCanary: word === 'always' }));
  const byHeader = (header: string): Choice[] => {
    const is = (word: string): Condition => ({ part: 'header', name: header, test: { type: 'exact', value: word } });
    if (value) return [{ when: [is(value)], isForCanary: true }];
    return pattern ? [{ when: headerConditions(header, pattern), isForCanary: true }] : alwaysOrNever(is);
  };
  return [...(name ? byHeader(name) : []), ...(cookie ? alwaysOrNever((word) => cookieCondition(cookie, word)) : [])];
}

/** With no `word`, any value fits. */
function cookieCondition(name: string, word?: string): Condition {
  const value = `(?:.*; *)?(?i:${RE2JS.quote(name)}) *= *${word ? `${word}(?:;.*)?` : '.*'}`;
  return { part: 'header', name: 'cookie', test: { type: 'regex', value, written: `${name}=${word ?? '…'}` } };
}

function affinityCookieOf(inForce: SettingMap): Condition | undefined {
  return inForce.has('affinity')
    ? cookieCondition(inForce.get('session-cookie-name')?.value ?? 'INGRESSCOOKIE')
    : undefined;
}

function influenceOf(canary: Canary, { server }: Site, { claim }: Location): Influence {
  const { ingress, field, host, text } = canary.path;
  const name = describeObject(ingress.object);
  const reason = isListedBy(canary, server.host, claim.text, claim.isExact)
    ? `${name} is a canary of this path.`
    : `${name} is a canary of ${host}${text}, and so takes its share wherever the same Service and port are used.`;
  return { origin: field, reason };
}

function editsAt(location: Location): RequestEdit[] {
  const { inForce } = location.claim;
  const [rewrite, prefix, host] = [
    pathRewriteAt(location),
    inForce.get('x-forwarded-prefix'),
    inForce.get('upstream-vhost'),
  ];
  return [
    ...(host ? [{ type: 'host', value: host.value } as const] : []),
    ...(rewrite ? [{ type: 'path', rewrite } as const] : []),
    ...(rewrite && prefix ? [{ type: 'set', name: 'x-forwarded-prefix', value: prefix.value } as const] : []),
  ];
}

/** From the ConfigMap that the key `proxy-set-headers` names. A value with one of nginx's variables is only compared. */
function headersOfController({ snapshot, controller }: Site): { edits: RequestEdit[]; traits: string[] } {
  const name = controller.settings.keys.get('proxy-set-headers')?.value;
  const map = name ? configMapNamed(snapshot, name) : undefined;
  const headers = Object.entries(map ? Field.of(map, 'data').textMap() : {}).map(
    ([header, value]) => ({ type: 'set', name: header.toLowerCase(), value }) as const,
  );
  return {
    edits: headers.filter(({ value }) => !value.includes('$')).map((it) => (it.value ? it : { ...it, type: 'remove' })),
    traits: headers.filter(({ value }) => value.includes('$')).map(describeEdit),
  };
}
