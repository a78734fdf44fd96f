// What a row's requests meet besides its rule: the listener's demands, policies, and filters.
import { Field } from '../../../../../common/field.ts';
import { type KindId, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { clientCertificateGuard, type Interceptor, interceptor, OPAQUE } from '../../table/interceptor.ts';
import type { Influence, Row, Rule } from '../../table/types.ts';
import { namesMiddleware } from '../traefik/extension-refs.ts';
import type { GatewayListener } from './gateways.ts';
import { readBackendRef, TRACED_FILTERS } from './http-route.ts';
import { type Applied, influenceOf, ofPolicy, policiesOn, targetsAt, targetsIn } from './policies.ts';
import { filtersAt } from './rows.ts';

const KONG_PLUGINS = 'konghq.com/plugins';

/** `settled` are the kinds whose effect the row already has, or that have none here. */
export function interceptorsAt(
  snapshot: Snapshot,
  listener: GatewayListener | undefined,
  row: Row,
  settled: readonly KindId[],
): Interceptor[] {
  return [
    ...(listener ? clientCertificatesAt(listener) : []),
    ...policiesFor(snapshot, listener, row, settled).flatMap(({ policy }) => ofPolicy(policy)),
    // No rule is written with a fixed status, so one that has it got it in place of what its filters would do.
    ...(row.rule.action.type === 'respond' ? [] : filtersOf(snapshot, row.rule, settled)),
  ];
}

/** Names every policy on the way, tuning included. */
export function influencesAt(
  snapshot: Snapshot,
  listener: GatewayListener | undefined,
  row: Row,
  settled: readonly KindId[],
): Influence[] {
  return policiesFor(snapshot, listener, row, settled).map(influenceOf);
}

function policiesFor(
  snapshot: Snapshot,
  listener: GatewayListener | undefined,
  { rule, owner }: Row,
  settled: readonly KindId[],
): Applied[] {
  const services = rule.backendRefs.flatMap(
    ({ target }) => (target.type === 'service' && snapshot.get(Kind.Service, target.namespace, target.name)) || [],
  );
  const targets = [
    ...targetsIn(owner, rule.name),
    ...(listener ? targetsAt(listener) : []),
    ...services.map((object) => ({ object })),
  ];
  return policiesOn(snapshot, targets).filter(({ policy }) => !settled.includes(kindIdOf(policy)));
}

function clientCertificatesAt({ gateway, port }: GatewayListener): Interceptor[] {
  const frontend = Field.of(gateway, 'spec', 'tls', 'frontend');
  const ofPort = frontend
    .at('perPort')
    .items()
    .find((it) => it.at('port').number() === port);
  const validation = (ofPort?.at('tls') ?? frontend.at('default')).at('validation');
  const isDemanded = validation.exists && validation.at('mode').text() !== 'AllowInsecureFallback';
  return isDemanded ? [clientCertificateGuard(validation)] : [];
}

/** The filters of a rule and of its backends that the table does not hold. */
function filtersOf(snapshot: Snapshot, { origin: { object, path } }: Rule, settled: readonly KindId[]): Interceptor[] {
  const rule = Field.of(object, ...path);
  const backends = rule.at('backendRefs').items();
  const plugins = Field.of(object, 'metadata', 'annotations', KONG_PLUGINS);
  return [
    ...[rule, ...backends.filter((backend) => backend.at('weight').number() !== 0)]
      .flatMap((holder) => filtersAt(holder))
      .flatMap((filter) => ofFilter(snapshot, filter, settled)),
    ...(plugins.exists ? [interceptor(`the annotation ${KONG_PLUGINS}`, plugins, OPAQUE, plugins.value)] : []),
  ];
}

function ofFilter(snapshot: Snapshot, filter: Field, settled: readonly KindId[]): Interceptor[] {
  const type = filter.at('type').text() ?? '';
  if (TRACED_FILTERS.includes(type) || namesMiddleware(snapshot, filter)) return [];
  if (type === 'ExternalAuth') {
    const guard = interceptor('the ExternalAuth filter', filter, { guard: 'AUTHENTICATION' }, filter.value);
    return [{ ...guard, asks: [readBackendRef(filter.at('externalAuth', 'backendRef'))] }];
  }
  if (type !== 'ExtensionRef') return [interceptor(`the ${type || 'untyped'} filter`, filter, OPAQUE, filter.value)];
  const reference = filter.at('extensionRef');
  const [kind, name] = [kindIn(reference, '', ''), reference.at('name').text() ?? ''];
  const extension = snapshot.get(kind, namespaceOf(filter.object), name);
  if (extension && settled.includes(kind)) return [];
  return [interceptor(`the filter ${name}`, filter, OPAQUE, [kind, extension?.spec ?? null])];
}
