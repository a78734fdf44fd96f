// An Ingress has a balancer of its own, unless it shares one with the others of its group.
import { uniqueBy } from '../../../../../../common/collections.ts';
import { Field } from '../../../../../../common/field.ts';
import { type KubeObject, kindIdOf, namespacedName } from '../../../../../../common/object.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import { deriveSummary } from '../../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { EntryPoint } from '../../../table/types.ts';
import { ingressClassOf, ingressEntry } from '../tables.ts';
import { annotationAt, jsonAt } from './annotations.ts';

export const CLASS_PARAMETER_KINDS = ['IngressClassParams.elbv2.k8s.aws', 'IngressClassParams.eks.amazonaws.com'];
const CONTROLLERS = ['ingress.k8s.aws/alb', 'eks.amazonaws.com/alb'];

export interface Listener {
  readonly scheme: 'http' | 'https';
  readonly port: number;
}

export function isAlbIngress(snapshot: Snapshot, route: KubeObject): boolean {
  if (kindIdOf(route) !== Kind.Ingress) return false;
  const ingressClass = classOf(snapshot, route);
  return ingressClass
    ? CONTROLLERS.includes(Field.of(ingressClass, 'spec', 'controller').text() ?? '')
    : /(^|-)alb($|-)/.test(ingressClassOf(snapshot, route));
}

export function entryOf(snapshot: Snapshot, ingress: KubeObject): EntryPoint {
  const ofClass = ingressEntry(ingressClassOf(snapshot, ingress));
  const group = groupOf(snapshot, ingress);
  const gateway = `${ofClass.gateway}:${group ?? namespacedName(ingress).replace('/', ':')}`;
  const label = group ? `ALB of the group ${group}` : `ALB of ${namespacedName(ingress)}`;
  return { ...ofClass, id: gateway, gateway, otherNames: [ofClass.gateway], label };
}

/** Undefined where `listen-ports` cannot be read. */
export function listenersOf(snapshot: Snapshot, ingress: KubeObject): Listener[] | undefined {
  if (!annotationAt(ingress, 'listen-ports').exists) {
    const ofClass = ['certificateArn', 'certificateARNs'].map((key) => parameterOf(snapshot, ingress, key));
    const hasCertificate = [annotationAt(ingress, 'certificate-arn'), ...ofClass].some((it) => it?.exists);
    return [hasCertificate ? { scheme: 'https', port: 443 } : { scheme: 'http', port: 80 }];
  }
  const written = jsonAt(ingress, 'listen-ports')
    .items()
    .flatMap((it) => it.entries());
  const listeners = written.flatMap(([scheme, { value: port }]): Listener[] =>
    (scheme === 'http' || scheme === 'https') && typeof port === 'number' ? [{ scheme, port }] : [],
  );
  return listeners.length > 0 && listeners.length === written.length ? listeners : undefined;
}

/** The setting that turns every HTTP listener of the Ingress's balancer into a redirect. */
export function sslRedirectOf(snapshot: Snapshot, ingress: KubeObject): Field | undefined {
  const group = groupOf(snapshot, ingress);
  const members = group ? redirectingGroups(snapshot).filter((it) => groupOf(snapshot, it) === group) : [ingress];
  return members.map((it) => ownRedirectOf(snapshot, it)).find(Boolean);
}

/** What bears on the hosts of other Ingresses: each group's redirect, with the listeners that it turns. */
export function groupSettingsIn(snapshot: Snapshot): unknown {
  return redirectingGroups(snapshot).map((it) => [
    groupOf(snapshot, it),
    ownRedirectOf(snapshot, it)?.value,
    groupListenersOf(snapshot, it),
  ]);
}

/** The Ingresses of its balancer, itself included. */
export function membersOf(snapshot: Snapshot, ingress: KubeObject): readonly KubeObject[] {
  const group = groupOf(snapshot, ingress);
  return group ? groupedIngresses(snapshot).filter((it) => groupOf(snapshot, it) === group) : [ingress];
}

export function groupListenersOf(snapshot: Snapshot, ingress: KubeObject): Listener[] {
  return uniqueBy(
    membersOf(snapshot, ingress).flatMap((it) => listenersOf(snapshot, it) ?? []),
    ({ port }) => port,
  );
}

const groupedIngresses = deriveSummary((snapshot: Snapshot): readonly KubeObject[] =>
  snapshot.list(Kind.Ingress).filter((it) => isAlbIngress(snapshot, it) && groupOf(snapshot, it)),
);

/** One member of each. */
const redirectingGroups = deriveSummary((snapshot: Snapshot): readonly KubeObject[] =>
  uniqueBy(
    groupedIngresses(snapshot).filter((it) => ownRedirectOf(snapshot, it)),
    (it) => groupOf(snapshot, it),
  ),
);

function ownRedirectOf(snapshot: Snapshot, ingress: KubeObject): Field | undefined {
  return [parameterOf(snapshot, ingress, 'sslRedirectPort'), annotationAt(ingress, 'ssl-redirect')].find((it) =>
    Number(it?.value),
  );
}

function groupOf(snapshot: Snapshot, ingress: KubeObject): string | undefined {
  return (
    parameterOf(snapshot, ingress, 'group')?.at('name').text() ||
    annotationAt(ingress, 'group.name').text() ||
    undefined
  );
}

/** What the class sets for all its Ingresses, over their annotations. */
export function parameterOf(snapshot: Snapshot, ingress: KubeObject, key: string): Field | undefined {
  const ingressClass = classOf(snapshot, ingress);
  const name = ingressClass && Field.of(ingressClass, 'spec', 'parameters', 'name').text();
  const [parameters] = name
    ? CLASS_PARAMETER_KINDS.flatMap((kind) => snapshot.list(kind)).filter((it) => it.metadata.name === name)
    : [];
  return parameters && Field.of(parameters, 'spec', key);
}

function classOf(snapshot: Snapshot, ingress: KubeObject): KubeObject | undefined {
  return snapshot.get(Kind.IngressClass, undefined, ingressClassOf(snapshot, ingress));
}
