import { Field } from '../../../../../common/field.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { clientCertificateGuard, type Interceptor, interceptor, OPAQUE } from '../../table/interceptor.ts';
import type { HostTable, Row, Rule } from '../../table/types.ts';
import { namesMiddleware } from '../traefik/extension-refs.ts';
import { TRACED_FILTERS } from './http-route.ts';
import { type PolicyTarget, policiesOn } from './policies.ts';

const KONG_PLUGINS = 'konghq.com/plugins';

/** What a row's requests meet besides its rule: the listener's demands, policies, and filters. */
export function interceptorsAt(snapshot: Snapshot, table: HostTable, { rule, owner }: Row): Interceptor[] {
  const { listener } = table;
  const services = rule.backendRefs.flatMap(
    ({ target }) => (target.type === 'service' && snapshot.get(Kind.Service, target.namespace, target.name)) || [],
  );
  const targets: PolicyTarget[] = [
    { object: owner, section: rule.name },
    ...(listener
      ? [{ object: listener.object, section: Field.of(listener.object, ...listener.path, 'name').text() }]
      : []),
    ...services.map((object) => ({ object })),
  ];
  return [...clientCertificatesAt(table), ...policiesOn(snapshot, targets), ...filtersOf(snapshot, rule)];
}

function clientCertificatesAt({ listener, port }: HostTable): Interceptor[] {
  if (!listener) return [];
  const frontend = Field.of(listener.object, 'spec', 'tls', 'frontend');
  const ofPort = frontend
    .at('perPort')
    .items()
    .find((it) => it.at('port').number() === port);
  const validation = (ofPort?.at('tls') ?? frontend.at('default')).at('validation');
  const isDemanded = validation.exists && validation.at('mode').text() !== 'AllowInsecureFallback';
  return isDemanded ? [clientCertificateGuard(validation)] : [];
}

/** The filters of an HTTPRoute's rule and of its backends that the table does not hold. */
function filtersOf(snapshot: Snapshot, { origin: { object, path } }: Rule): Interceptor[] {
  const rule = Field.of(object, ...path);
  const backends = rule.at('backendRefs').items();
  const plugins = Field.of(object, 'metadata', 'annotations', KONG_PLUGINS);
  return [
    ...[rule, ...backends.filter((backend) => backend.at('weight').number() !== 0)]
      .flatMap((holder) => holder.at('filters').items())
      .flatMap((filter) => ofFilter(snapshot, filter)),
    ...(plugins.exists ? [interceptor(`the annotation ${KONG_PLUGINS}`, plugins, OPAQUE, plugins.value)] : []),
  ];
}

function ofFilter(snapshot: Snapshot, filter: Field): Interceptor[] {
  const type = filter.at('type').text() ?? '';
  if (TRACED_FILTERS.includes(type) || namesMiddleware(snapshot, filter)) return [];
  if (type !== 'ExtensionRef') {
    const role = type === 'ExternalAuth' ? ({ guard: 'AUTHENTICATION' } as const) : OPAQUE;
    return [interceptor(`the ${type || 'untyped'} filter`, filter, role, filter.value)];
  }
  const reference = filter.at('extensionRef');
  const [kind, name] = [kindIn(reference, '', ''), reference.at('name').text() ?? ''];
  const extension = snapshot.get(kind, namespaceOf(filter.object), name);
  return [interceptor(`the filter ${name}`, filter, OPAQUE, [kind, extension?.spec ?? null])];
}
