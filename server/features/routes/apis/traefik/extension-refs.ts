// An HTTPRoute's rule may name Middlewares among its filters.
import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { kindIn } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { interceptor, OPAQUE } from '../../table/interceptor.ts';
import { withRows } from '../../table/rows.ts';
import type { HostTable, Row, Rule } from '../../table/types.ts';
import { resolveMiddlewares, withSteps } from './middlewares.ts';
import { MIDDLEWARE_KINDS } from './names.ts';
import { CHART_DEFAULTS } from './options.ts';
import { Resolver, referenceAt } from './references.ts';

/** Whether it is a filter of a rule, not of one backend, and names a Middleware that is in view. */
export function namesMiddleware(snapshot: Snapshot, filter: Field): boolean {
  const reference = filter.at('extensionRef');
  const kind = kindIn(reference, '', '');
  return (
    MIDDLEWARE_KINDS.includes(kind) &&
    !filter.path.includes('backendRefs') &&
    snapshot.get(kind, namespaceOf(filter.object), reference.at('name').text() ?? '') !== undefined
  );
}

export function withMiddlewares(snapshot: Snapshot, table: HostTable): HostTable {
  // The rows of one rule must go on sharing it.
  const filtered = perObject((rule: Rule): ReturnType<typeof withSteps> | undefined => {
    const filters = Field.of(rule.origin.object, ...rule.origin.path, 'filters').items();
    const own = filters.filter((it) => namesMiddleware(snapshot, it)).map((it) => referenceAt(it.at('extensionRef')));
    const [first] = own;
    if (!first || rule.action.type === 'respond') return undefined;
    const resolver = new Resolver(snapshot, CHART_DEFAULTS);
    const steps = resolveMiddlewares(resolver, own);
    const changesUrl = steps.some((it) => 'answer' in it || ('edit' in it && !('name' in it.edit)));
    const isMixed = changesUrl && filters.some((it) => it.at('urlRewrite').exists || it.at('requestRedirect').exists);
    if (!isMixed && resolver.faults.length === 0) return withSteps(rule, steps, table.scheme);
    const settings = steps.filter((it) => !('invalid' in it)).map((it) => ('meets' in it ? it.meets.setting : it));
    return { rule, interceptors: [interceptor(`the filter ${first.name}`, first.origin, OPAQUE, settings)] };
  });
  return withRows(table, ({ rule, interceptors = [] }): Partial<Row> => {
    const changed = filtered(rule);
    return changed ? { rule: changed.rule, interceptors: [...interceptors, ...changed.interceptors] } : {};
  });
}
