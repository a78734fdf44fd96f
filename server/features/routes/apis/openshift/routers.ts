// The routers in view. An IngressController's fields become the variables of its router's Deployment:
// https://github.com/openshift/cluster-ingress-operator/blob/acca964/pkg/operator/controller/ingress/deployment.go
import { perObject, uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { readLabelSelector, type Selector } from '../../../../model/kube/selector.ts';
import { deriveSummary } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { parseSelector } from '../../../workloads/selectors/parse.ts';
import type { EntryPoint } from '../../table/types.ts';
import { containersOf, variablesOf } from '../flags.ts';
import { ingressEntry } from '../ingress/tables.ts';

export const INGRESS_CONTROLLER = 'IngressController.operator.openshift.io';

export interface Router {
  readonly name: string;
  /** It is not in view, and is taken to have the defaults. */
  readonly isAssumed: boolean;
  readonly domain: string | undefined;
  readonly allowsWildcards: boolean;
  readonly sharesHosts: boolean;
  readonly routeSelector: Selector;
  readonly namespaceSelector: Selector;
}

const DEFAULT_ROUTER: Router = {
  name: 'default',
  isAssumed: true,
  domain: undefined,
  allowsWildcards: false,
  sharesHosts: false,
  routeSelector: [],
  namespaceSelector: [],
};

/** The default one first. A repository often holds only the shards that were added to it. */
export const routersIn = deriveSummary((snapshot: Snapshot): readonly Router[] => {
  const declared = snapshot.list(INGRESS_CONTROLLER).map(ofController);
  const running = snapshot.list(Kind.Deployment).flatMap((it) => ofDeployment(it) ?? []);
  const isWhole = snapshot.list(INGRESS_CONTROLLER).some(({ metadata }) => metadata.uid);
  return uniqueBy([...declared, ...running, ...(isWhole ? [] : [DEFAULT_ROUTER])], ({ name }) => name).sort(
    (a, b) => Number(b.name === DEFAULT_ROUTER.name) - Number(a.name === DEFAULT_ROUTER.name),
  );
});

/** OpenShift gives each router the IngressClass of that name. */
export function entryOf({ name }: Router): EntryPoint {
  return { ...ingressEntry(`openshift-${name}`), id: `router ${name}`, label: `OpenShift router ${name}` };
}

const ofController = perObject((controller: KubeObject): Router => {
  const spec = Field.of(controller, 'spec');
  const selectorAt = (key: string): Selector => {
    const read = spec.at(key).exists ? readLabelSelector(spec.at(key)) : undefined;
    return read && 'selector' in read ? read.selector : [];
  };
  return {
    name: controller.metadata.name,
    isAssumed: false,
    domain: spec.at('domain').text() ?? Field.of(controller, 'status', 'domain').text(),
    allowsWildcards: spec.at('routeAdmission', 'wildcardPolicy').text() === 'WildcardsAllowed',
    sharesHosts: spec.at('routeAdmission', 'namespaceOwnership').text() === 'InterNamespaceAllowed',
    routeSelector: selectorAt('routeSelector'),
    namespaceSelector: selectorAt('namespaceSelector'),
  };
});

const ofDeployment = perObject((deployment: KubeObject): Router | undefined => {
  const variables = new Map(containersOf(deployment).flatMap(variablesOf));
  const name = variables.get('ROUTER_SERVICE_NAME');
  if (!name || !variables.has('ROUTER_SERVICE_NAMESPACE')) return undefined;
  const selectorIn = (key: string): Selector => {
    const read = parseSelector(variables.get(key) ?? '');
    return 'selector' in read ? read.selector : [];
  };
  return {
    name,
    isAssumed: false,
    domain: variables.get('ROUTER_DOMAIN'),
    allowsWildcards: variables.get('ROUTER_ALLOW_WILDCARD_ROUTES') === 'true',
    sharesHosts: variables.get('ROUTER_DISABLE_NAMESPACE_OWNERSHIP_CHECK') === 'true',
    routeSelector: selectorIn('ROUTE_LABELS'),
    namespaceSelector: selectorIn('NAMESPACE_LABELS'),
  };
});
