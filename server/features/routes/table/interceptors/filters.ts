import { Field } from '../../../../../common/field.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { kindIn } from '../gateway-api/attachment.ts';
import { TRACED_FILTERS } from '../gateway-api/http-route.ts';
import type { Rule } from '../types.ts';
import { type Interceptor, interceptor, OPAQUE } from './interceptor.ts';
import { MIDDLEWARE_KINDS, ofMiddleware } from './middlewares.ts';

const KONG_PLUGINS = 'konghq.com/plugins';

/** The filters of an HTTPRoute's rule and of its backends that the table does not hold. */
export function filtersOf(snapshot: Snapshot, { origin: { object, path } }: Rule): Interceptor[] {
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
  if (TRACED_FILTERS.includes(type)) return [];
  if (type !== 'ExtensionRef') {
    const role = type === 'ExternalAuth' ? ({ guard: 'AUTHENTICATION' } as const) : OPAQUE;
    return [interceptor(`the ${type || 'untyped'} filter`, filter, role, filter.value)];
  }
  const reference = filter.at('extensionRef');
  const [kind, name] = [kindIn(reference, '', ''), reference.at('name').text() ?? ''];
  const extension = snapshot.get(kind, namespaceOf(filter.object), name);
  return extension && MIDDLEWARE_KINDS.includes(kind)
    ? ofMiddleware(snapshot, `the filter ${name}`, extension)
    : [interceptor(`the filter ${name}`, filter, OPAQUE, [kind, extension?.spec ?? null])];
}
