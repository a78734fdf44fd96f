// What Traefik 3.7 refuses of a Gateway and its HTTPRoutes.
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf } from '../../../../../common/object.ts';
import type { Finding } from '../../../../model/findings.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import type { Destination, Rule } from '../../table/types.ts';
import { report } from '../traefik/catalogue.ts';
import { gatewayProtocolOf } from '../traefik/connections.ts';
import { whyNoEntryPoint } from '../traefik/listeners.ts';
import { resolveMiddlewares } from '../traefik/middlewares.ts';
import { MIDDLEWARE_KINDS } from '../traefik/names.ts';
import { CHART_DEFAULTS } from '../traefik/options.ts';
import { type Fault, Resolver, referenceAt } from '../traefik/references.ts';
import { listenersOf } from './attachment.ts';
import { readHttpRoute } from './http-route.ts';
import { failing, failure, filtersAt } from './rows.ts';

export const TRAEFIK_REDIRECTS: readonly number[] = [301, 302];

const FILTERS = ['RequestHeaderModifier', 'ResponseHeaderModifier', 'RequestRedirect', 'URLRewrite', 'ExtensionRef'];
const INSTEAD: Readonly<Record<string, string>> = {
  CORS: 'a `headers` Middleware',
  ExternalAuth: 'a `forwardAuth` Middleware',
  RequestMirror: 'a TraefikService with `mirroring`',
};
const UNAPPLIED = 'Traefik takes the filters of a single backend, but 3.7.1 does not apply them.';

/** The rule with a 500 for all that Traefik cannot load. */
export function asLoaded(snapshot: Snapshot, rule: Rule): Rule {
  const [fault] = filterFaults(rule);
  if (fault) return failing(rule, fault.reason);
  const { action } = rule;
  if (action.type !== 'forward') return rule;
  const destinations = action.destinations.map((it): Destination => {
    const [own] = backendFaults(snapshot, it);
    if (own) return { ...it, instead: failure(own.reason) };
    return filtersAt(it.origin).length > 0 ? { ...it, instead: { type: 'unknown', reason: UNAPPLIED } } : it;
  });
  const isKept = destinations.every((it, index) => it === action.destinations[index]);
  return isKept ? rule : { ...rule, action: { ...action, destinations } };
}

/** With any, Traefik builds no router for the rule, and the next in rank takes its requests. */
export function whyDropped(snapshot: Snapshot, rule: Rule): Fault[] {
  if (filterFaults(rule).length > 0) return [];
  const resolver = new Resolver(snapshot, { ...CHART_DEFAULTS, isVersion3: true });
  resolveMiddlewares(
    resolver,
    filtersAt(rule.origin, 'ExtensionRef').map((it) => referenceAt(it.at('extensionRef'))),
  );
  const statuses = filtersAt(rule.origin, 'RequestRedirect')
    .map((it) => it.at('requestRedirect', 'statusCode'))
    .filter((it) => !TRAEFIK_REDIRECTS.includes(it.number() ?? 302));
  return [
    ...statuses.map((it) => unsupported(it, `${it.value}`, `Traefik redirects only with 301 or 302, not ${it.value}.`)),
    ...resolver.faults,
  ];
}

export function checkRules(snapshot: Snapshot, route: KubeObject): Finding[] {
  const reported = (faults: readonly Fault[], effect: string): Finding[] =>
    faults.flatMap(({ code, origin, subject, reason }) =>
      code ? report(code, origin, { subject, message: `${reason} A rule of ${describeObject(route)} ${effect}.` }) : [],
    );
  return readHttpRoute(route).flatMap(({ rule }) => [
    ...reported(whyDropped(snapshot, rule), 'serves nothing'),
    ...reported(filterFaults(rule), 'answers 500'),
    ...reported(
      (rule.action.type === 'forward' ? rule.action.destinations : []).flatMap((it) => backendFaults(snapshot, it)),
      'answers 500 in place of that backend',
    ),
  ]);
}

export function checkEntryPoints(snapshot: Snapshot, gateway: KubeObject): Finding[] {
  return listenersOf(gateway).flatMap(({ origin, name, port, protocol }) => {
    const why = protocol === 'UDP' ? undefined : whyNoEntryPoint(snapshot, port);
    const message = `The listener ${name} of ${describeObject(gateway)} serves nothing. ${why}`;
    return why ? report('traefik/route-not-served', origin.at('port'), { subject: name, message }) : [];
  });
}

function filterFaults({ origin }: Pick<Rule, 'origin'>): Fault[] {
  return filtersAt(origin).flatMap((filter) => {
    const type = filter.at('type').text() ?? '';
    const instead = Object.hasOwn(INSTEAD, type) ? `; its own way is ${INSTEAD[type]}` : '';
    if (!FILTERS.includes(type)) return unsupported(filter, type, `Traefik has no ${type} filter${instead}.`);
    const kind = kindIn(filter.at('extensionRef'), '', '');
    return type === 'ExtensionRef' && kind !== MIDDLEWARE_KINDS[0]
      ? unsupported(filter, kind, `Traefik knows no filter of the kind ${kind}.`)
      : [];
  });
}

function backendFaults(snapshot: Snapshot, backend: Destination): Fault[] {
  const { object, path } = backend.origin;
  if (kindIdOf(object) !== Kind.HttpRoute) return [];
  const { scheme, origin } = gatewayProtocolOf(snapshot, backend);
  if (scheme) return filterFaults(backend);
  const reason = `Traefik does not know the appProtocol ${origin.value} of ${describeObject(origin.object)}.`;
  return [...filterFaults(backend), unsupported(Field.of(object, ...path), origin.object.metadata.name, reason)];
}

function unsupported(origin: Field, subject: string, reason: string): Fault {
  return { code: 'traefik/unsupported-setting', origin, subject, reason };
}
