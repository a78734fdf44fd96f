// A rule's filters as Envoy Gateway builds them, its own HTTPRouteFilter among them.
import { Field, type Origin } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { kindIn } from '../../../../model/kube/kinds.ts';
import { isAbsent } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { groupCountOf, regexFault } from '../../regex.ts';
import { otherTraits } from '../../table/traits.ts';
import type { Action, Destination, PathRewrite, RequestEdit, Rule } from '../../table/types.ts';
import { externalNameBehind } from '../gateway-api/obstacles.ts';
import { failing, failure, filtersAt } from '../gateway-api/rows.ts';
import { HTTP_ROUTE_FILTER } from './kinds.ts';
import { type Fault, serviceFaults } from './references.ts';

/** The HTTPRouteFilters in view that a rule or backend names. */
export function routeFiltersAt(snapshot: Snapshot, holder: Origin): KubeObject[] {
  return filtersAt(holder, 'ExtensionRef')
    .map((filter) => filter.at('extensionRef'))
    .filter((reference) => kindIn(reference, '', '') === HTTP_ROUTE_FILTER)
    .flatMap((it) => snapshot.get(HTTP_ROUTE_FILTER, namespaceOf(holder.object), it.at('name').text() ?? '') ?? []);
}

/** Each has a `pattern` and a `substitution`. */
export function substitutionsIn(filter: KubeObject): Field[] {
  const rewrite = Field.of(filter, 'spec', 'urlRewrite');
  return [rewrite.at('path', 'replaceRegexMatch'), rewrite.at('hostname', 'pathRegex')].filter(({ exists }) => exists);
}

/** The first `\N` of a substitution for which its pattern has no group. */
export function missingGroupIn(field: Field): string | undefined {
  const count = groupCountOf(field.at('pattern').text() ?? '');
  const escapes = field.at('substitution').text()?.match(/\\./g) ?? [];
  return escapes.find((it) => count !== undefined && Number(it[1]) > count);
}

/** With any of these, the rule answers 500. */
export function filterFaults(snapshot: Snapshot, { origin }: Rule): Fault[] {
  const own = routeFiltersAt(snapshot, origin);
  const rewrites = [...filtersAt(origin, 'URLRewrite'), ...own.map((it) => Field.of(it, 'spec'))];
  const twice = ['path', 'hostname'].filter(
    (part) => rewrites.filter((it) => it.at('urlRewrite', part).exists).length > 1,
  );
  const list = Field.of(origin.object, ...origin.path, 'filters');
  return [
    ...filtersAt(origin, 'ExtensionRef').flatMap((filter) => referenceFaults(snapshot, filter.at('extensionRef'))),
    ...filtersAt(origin, 'ExternalAuth').map((field) => ({
      field,
      reason: 'Envoy Gateway has no ExternalAuth filter. It takes a SecurityPolicy with `extAuth`.',
    })),
    ...filtersAt(origin, 'RequestMirror').flatMap((it) =>
      serviceFaults(snapshot, it.at('requestMirror', 'backendRef')),
    ),
    ...own.flatMap(substitutionsIn).flatMap((it) => {
      const fault = regexFault(it.at('pattern').text() ?? '');
      return fault ? { field: list, reason: `The pattern in ${describeObject(it.object)} is not RE2: ${fault}.` } : [];
    }),
    ...twice.map((part) => ({ field: list, reason: `Two filters rewrite the ${part}.` })),
  ];
}

/** Why a backend's own filters make it unusable. */
export function backendFaults({ origin }: Destination): Fault[] {
  const rewrites = filtersAt(origin, 'URLRewrite').filter((it) => it.at('urlRewrite', 'path').exists);
  return [...filtersAt(origin, 'RequestRedirect'), ...rewrites].map((field) => ({
    field,
    reason: 'Envoy Gateway takes no redirect, and no rewrite of the path, on a single backend.',
  }));
}

export function withFilters(snapshot: Snapshot, rule: Rule): Rule {
  const [fault] = filterFaults(snapshot, rule);
  if (fault) return failing(rule, fault.reason);
  const own = routeFiltersAt(snapshot, rule.origin);
  const isWhole = own.length === filtersAt(rule.origin, 'ExtensionRef').length;
  return {
    ...rule,
    action: actionWith(snapshot, rule.action, own),
    traits: [
      ...rule.traits.filter((trait) => !isWhole || !trait.startsWith('extensionRef ')),
      ...own.flatMap(traitsOf),
    ],
  };
}

function referenceFaults(snapshot: Snapshot, field: Field): Fault[] {
  const [kind, namespace, name] = [kindIn(field, '', ''), namespaceOf(field.object), field.at('name').text() ?? ''];
  if (kind !== HTTP_ROUTE_FILTER) return [{ field, reason: `Envoy Gateway knows no filter of the kind ${kind}.` }];
  return isAbsent(snapshot, kind, namespace, name)
    ? [{ field, reason: `HTTPRouteFilter ${namespace}/${name} does not exist.` }]
    : [];
}

function actionWith(snapshot: Snapshot, action: Action, filters: readonly KubeObject[]): Action {
  const direct = filters.map((it) => Field.of(it, 'spec', 'directResponse')).find(({ exists }) => exists);
  if (direct) {
    const reason = `${describeObject(direct.object)} answers by itself.`;
    return { type: 'respond', status: direct.at('statusCode').number() ?? 200, reason };
  }
  if (action.type !== 'forward') return action;
  const tellsOld = filters.every(
    (it) => Field.of(it, 'spec', 'urlRewrite', 'appendXForwardedHost').boolean() !== false,
  );
  const destinations = action.destinations.map(
    (destination): Destination => ({
      ...destination,
      edits: [...destination.edits, ...filters.flatMap(editsOf)].map((edit) =>
        edit.type.startsWith('host') ? { ...edit, tellsOld } : edit,
      ),
      // What a filter does on one backend is compared as it is written. Its rewrite of the path does nothing there.
      traits: [
        ...destination.traits,
        ...routeFiltersAt(snapshot, destination.origin).flatMap((it) => otherTraits(Field.of(it, 'spec'), [])),
      ],
      instead: failureAt(snapshot, destination),
    }),
  );
  return { ...action, destinations };
}

function failureAt(snapshot: Snapshot, destination: Destination): Destination['instead'] {
  const alias = externalNameBehind(snapshot, destination.target);
  const reason = alias
    ? `${describeObject(alias)} is an ExternalName, which Envoy Gateway does not serve.`
    : backendFaults(destination)[0]?.reason;
  return reason === undefined ? undefined : failure(reason);
}

function editsOf(filter: KubeObject): RequestEdit[] {
  const rewrite = Field.of(filter, 'spec', 'urlRewrite');
  const header = rewrite.at('hostname', 'header').text()?.toLowerCase();
  const [ofHost, ofPath] = [rewrite.at('hostname', 'pathRegex'), rewrite.at('path', 'replaceRegexMatch')].map(
    rewriteIn,
  );
  return [
    ...(header ? [{ type: 'hostFromHeader', name: header } as const] : []),
    ...(ofHost ? [{ type: 'hostFromPath', rewrite: ofHost } as const] : []),
    ...(ofPath ? [{ type: 'path', rewrite: ofPath } as const] : []),
  ];
}

function rewriteIn(field: Field): PathRewrite | undefined {
  const [pattern, value] = [field.at('pattern').text(), field.at('substitution').text() ?? ''];
  return pattern === undefined || missingGroupIn(field)
    ? undefined
    : { type: 'regex', pattern, value, unlessEmpty: true };
}

/** All that the rows do not show, such as a response's body. */
function traitsOf(filter: KubeObject): string[] {
  const spec = Field.of(filter, 'spec');
  return [
    ...otherTraits(spec, ['urlRewrite', 'directResponse', 'matches']),
    ...otherTraits(spec.at('directResponse'), ['statusCode']).map((trait) => `response ${trait}`),
  ];
}
