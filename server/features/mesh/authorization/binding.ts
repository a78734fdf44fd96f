// Which policies bind a proxy.

import { Field } from '../../../../common/field.ts';
import { type KindId, type KubeObject, type Labels, namespaceOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { formatLabels, labelValue, selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { namespacesWithWorkloads } from '../../workloads/ownership.ts';
import { holdsPodsOrTemplates, selectTemplates } from '../../workloads/services.ts';
import { meshConfigOf } from '../config.ts';
import { GATEWAY_NAME_LABEL } from '../gateway-proxies.ts';
import { hasRun, type MeshPod } from '../pods.ts';
import { oldestFirst } from '../visibility.ts';
import type { Doubt, Truth } from './facts.ts';
import { isValid } from './validation.ts';

/** All about a proxy's pods that decides which policies bind it. */
export interface Placing {
  /** Undefined for a gateway whose pods are not in view. */
  readonly namespace: string | undefined;
  readonly labels: Labels;
  /** Set where the pods are not in view, so that they may have more labels. It names them: `the gateway's pods`. */
  readonly unseen?: string | undefined;
}

export interface Binding {
  readonly object: KubeObject;
  /** Set where it may or may not bind the proxy. */
  readonly doubt: Doubt | undefined;
}

export const AUTHORIZATION_KINDS: readonly KindId[] = [Kind.AuthorizationPolicy, Kind.RequestAuthentication];

/** The injector names a template's pods by their `app` or their workload, in a label that policies may select. */
export function placingOfPod({ namespace, labels, object }: MeshPod): Placing {
  const name = labels['app.kubernetes.io/name'] ?? labels.app ?? object.metadata.name;
  return { namespace, labels: hasRun(object) ? labels : { 'service.istio.io/canonical-name': name, ...labels } };
}

export function hasPolicies(snapshot: Snapshot): boolean {
  return AUTHORIZATION_KINDS.some((kind) => snapshot.namespacesWith(kind).length > 0);
}

export function selectorOfPolicy(policy: KubeObject): Labels {
  return Field.of(policy, 'spec', 'selector', 'matchLabels').textMap();
}

export function targetsOf(policy: KubeObject): Field[] {
  const spec = Field.of(policy, 'spec');
  return [...spec.at('targetRefs').items(), spec.at('targetRef')].filter(({ exists }) => exists);
}

/** The Gateway API Gateways that it targets, all of its own namespace. */
export function targetedGateways(policy: KubeObject): string[] {
  return targetsOf(policy).flatMap((it) => (it.at('kind').text() === 'Gateway' && it.at('name').text()) || []);
}

/** Oldest first. One that Istio would refuse counts as absent. */
export const validPoliciesIn = derive((snapshot, kind: KindId, namespace: string): readonly KubeObject[] =>
  oldestFirst(snapshot.list(kind, namespace).filter(isValid)),
);

/** Those of the pods' namespace first, then those of the root namespace. */
export function bindingsOf(snapshot: Snapshot, kind: KindId, placing: Placing): Binding[] {
  const own = placing.namespace === undefined ? snapshot.namespacesWith(kind) : [placing.namespace];
  return [...new Set([...own, meshConfigOf(snapshot).rootNamespace])]
    .flatMap((namespace) => validPoliciesIn(snapshot, kind, namespace))
    .flatMap((object) => {
      const truth = binds(snapshot, object, placing);
      return truth ? { object, doubt: truth === true ? undefined : truth } : [];
    });
}

export function binds(snapshot: Snapshot, policy: KubeObject, { namespace, labels, unseen }: Placing): Truth {
  const home = namespaceOf(policy);
  if (targetsOf(policy).length > 0)
    return home === namespace && targetedGateways(policy).includes(labelValue(labels, GATEWAY_NAME_LABEL) ?? '');
  const selector = selectorOfPolicy(policy);
  const isInScope = home === namespace || home === meshConfigOf(snapshot).rootNamespace;
  const isSelected = selects(selectorOfLabels(selector), labels);
  if (!unseen || (isInScope && isSelected)) return isInScope && isSelected;

  const entries = Object.entries(selector);
  if (entries.some(([key, value]) => (labelValue(labels, key) ?? value) !== value)) return false;
  if (!isInScope && namespace !== undefined) return false;
  const sharesLabel = entries.some(([key]) => labelValue(labels, key) !== undefined);
  if (!sharesLabel && isMeantForOthers(snapshot, policy, isInScope)) return false;
  const wanted = [!isInScope && `run in ${home}`, !isSelected && `have ${formatLabels(selector)}`].filter(Boolean);
  return { status: 'UNKNOWN', about: `whether ${unseen}, which are not in view, ${wanted.join(' and ')}` };
}

/** Without this, any application's policy would put every request through an unseen gateway in doubt. */
function isMeantForOthers(snapshot: Snapshot, policy: KubeObject, isInScope: boolean): boolean {
  const [home, selector] = [namespaceOf(policy), selectorOfLabels(selectorOfPolicy(policy))];
  if (!isInScope) return holdsPodsOrTemplates(snapshot, home) || !/gateway|ingress|istio|edge/.test(home);
  const scope = home === meshConfigOf(snapshot).rootNamespace ? namespacesWithWorkloads(snapshot) : [home];
  return scope.some((namespace) => selectTemplates(snapshot, namespace, selector).length > 0);
}
