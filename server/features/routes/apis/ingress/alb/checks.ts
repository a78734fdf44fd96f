import { Field } from '../../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../../common/object.ts';
import { didYouMean, listed } from '../../../../../../common/text.ts';
import { type Catalogue, type Finding, reporterFor } from '../../../../../model/findings.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../../../model/kube/placeholders.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { readIngress } from '../paths.ts';
import { ACTION_TYPES, rolloutBehind } from './actions.ts';
import { ALB_ANNOTATIONS, annotationAt, jsonAt, USE_ANNOTATION } from './annotations.ts';
import { groupListenersOf, isAlbIngress, listenersOf, membersOf, parameterOf } from './balancers.ts';

export const albCatalogue = {
  'alb/action-not-found': {
    severity: 'ERROR',
    title: 'No annotation defines the action',
    explanation:
      'A backend whose port is named `use-annotation` stands for the annotation `alb.ingress.kubernetes.io/actions.NAME`. Without it, its requests get 503.',
  },
  'alb/invalid-annotation': {
    severity: 'ERROR',
    title: 'The controller cannot use the annotation',
    explanation: 'It then stops updating the balancer, for every Ingress of the group.',
  },
} satisfies Catalogue;

const report = reporterFor(albCatalogue);

export function checkAnnotations(snapshot: Snapshot, ingress: KubeObject): Finding[] {
  if (!isAlbIngress(snapshot, ingress)) return [];
  const names = Object.keys(ingress.metadata.annotations ?? {}).flatMap((key) =>
    key.startsWith(ALB_ANNOTATIONS) ? key.slice(ALB_ANNOTATIONS.length) : [],
  );
  const invalid = names.flatMap((name) => {
    const annotation = annotationAt(ingress, name);
    const fault = hasPlaceholder(annotation.text() ?? '') ? undefined : faultOf(snapshot, ingress, name);
    const message = `The annotation ${name} of ${describeObject(ingress)} ${fault}.`;
    return fault ? report('alb/invalid-annotation', annotation, { subject: name, message }) : [];
  });
  const defined = names.flatMap((name) => /^actions\.(.*)/.exec(name)?.[1] ?? []);
  const missing = readIngress(ingress).flatMap(({ rule: { origin, implicit } }) => {
    const service = Field.of(ingress, ...origin.path, ...(implicit ? [] : ['backend']), 'service');
    const name = service.at('name').text() ?? '';
    if (
      service.at('port', 'name').text() !== USE_ANNOTATION ||
      defined.includes(name) ||
      rolloutBehind(snapshot, ingress, name)
    )
      return [];
    const message = `${describeObject(ingress)} uses the action ${name}, which no annotation defines, so those requests get 503.${didYouMean(name, defined)}`;
    return report('alb/action-not-found', service.at('name'), { subject: name, message });
  });
  return [...invalid, ...missing];
}

/** Completes "The annotation …". */
function faultOf(snapshot: Snapshot, ingress: KubeObject, name: string): string | undefined {
  const json = jsonAt(ingress, name);
  const conflict = conflictInGroup(snapshot, ingress, name);
  if (conflict) return conflict;
  if (name === 'target-type') return lackOfNodePort(snapshot, ingress);
  if (name === 'listen-ports')
    return listenersOf(snapshot, ingress) ? undefined : 'is no list such as [{"HTTP": 80}, {"HTTPS": 443}]';
  if (name === 'ssl-redirect') {
    const isAlone = !annotationAt(ingress, 'group.name').exists && listenersOf(snapshot, ingress);
    const isHeard = groupListenersOf(snapshot, ingress).some(
      ({ scheme, port }) => scheme === 'https' && port === json.value,
    );
    return isAlone && !isHeard ? 'names no port on which the balancer listens for HTTPS' : undefined;
  }
  if (!/^(actions|conditions|transforms)\./.test(name)) return undefined;
  if (!json.exists) return 'is not valid JSON';
  const isKnown = !name.startsWith('actions.') || ACTION_TYPES.includes(json.at('type').text() ?? '');
  return isKnown ? undefined : `has none of the types ${listed(ACTION_TYPES)}`;
}

/** A balancer has one value of each. The second name is that of the class's parameter, which overrules them all. */
const OF_WHOLE_GROUP: ReadonlyMap<string, string> = new Map([
  ['scheme', 'scheme'],
  ['ip-address-type', 'ipAddressType'],
  ['load-balancer-name', 'loadBalancerName'],
  ['ssl-redirect', 'sslRedirectPort'],
]);

function conflictInGroup(snapshot: Snapshot, ingress: KubeObject, name: string): string | undefined {
  const parameter = OF_WHOLE_GROUP.get(name);
  if (!parameter) return undefined;
  const valueIn = (member: KubeObject): string | undefined => {
    const text = annotationAt(member, name).text();
    return text && !hasPlaceholder(text) && !parameterOf(snapshot, member, parameter)?.exists ? text : undefined;
  };
  const first = valueIn(ingress) && membersOf(snapshot, ingress).find(valueIn);
  return first && valueIn(first) !== valueIn(ingress)
    ? `is ${valueIn(ingress)}, but ${describeObject(first)} of the same group says ${valueIn(first)}`
    : undefined;
}

/** Only where the Ingress spells it out, since the controller's flags can change the default. */
function lackOfNodePort(snapshot: Snapshot, ingress: KubeObject): string | undefined {
  if (annotationAt(ingress, 'target-type').text() !== 'instance') return undefined;
  if (parameterOf(snapshot, ingress, 'targetType')?.exists) return undefined;
  const service = readIngress(ingress)
    .flatMap(({ rule }) => rule.backendRefs)
    .flatMap(
      ({ target }) => (target.type === 'service' && snapshot.get(Kind.Service, target.namespace, target.name)) || [],
    )
    .find(
      (it) =>
        (Field.of(it, 'spec', 'type').text() ?? 'ClusterIP') === 'ClusterIP' &&
        annotationAt(it, 'target-type').text() !== 'ip',
    );
  return (
    service &&
    `sends requests to node ports, and ${describeObject(service)} has none. Use \`ip\`, or make it a NodePort`
  );
}
