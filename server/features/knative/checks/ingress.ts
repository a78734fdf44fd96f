import { Field } from '../../../../common/field.ts';
import type { KubeObject, Labels } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { networkConfig } from '../config.ts';
import { isObstacle } from '../generation.ts';
import { type IngressPath, ingressClassOf, pathsOf, portNumberOf, readIngressSpec } from '../ingress.ts';
import { describePath, ingressFaults } from '../ingress-validation.ts';
import { kourierRanksPaths, namedTargetPortOf } from '../kourier.ts';
import { CLASS_ANNOTATION, ISTIO_CLASS, KOURIER_CLASS } from '../names.ts';

export function* checkValid(_: Snapshot, ingress: KubeObject): Generator<Finding> {
  for (const { origin, reason, hint = '', subject } of ingressFaults(ingress)) {
    const message = `Knative refuses this Ingress: ${reason}.${hint}`;
    yield report('knative/invalid-ingress', origin ?? Field.of(ingress, 'spec'), { message, subject });
  }
}

export function* checkClass(snapshot: Snapshot, ingress: KubeObject): Generator<Finding> {
  if (ingressClassOf(ingress)) return;
  const annotation = Field.of(ingress, 'metadata', 'annotations', CLASS_ANNOTATION);
  const misspelt = ingress.metadata.annotations?.['networking.knative.dev/ingress-class'];
  const config = networkConfig(snapshot);
  const name = misspelt ?? (isObstacle(config) ? undefined : config.ingressClass);
  yield report('knative/no-ingress-class', annotation, {
    message: `No controller takes this Ingress, as it has no ${CLASS_ANNOTATION} annotation.${misspelt ? ' The spelling with a dash counts only on a Service, Route or DomainMapping.' : ''}`,
    fixes: name ? fixBySetting('Add the class', `Sets ${CLASS_ANNOTATION} to ${name}.`, [annotation, name]) : [],
  });
}

export function* checkPorts(_: Snapshot, ingress: KubeObject): Generator<Finding> {
  if (ingressClassOf(ingress) !== ISTIO_CLASS) return;
  for (const split of pathsOf(ingress).flatMap(({ splits }) => splits)) {
    const { field, serviceName, servicePort } = split;
    if (!servicePort || typeof servicePort === 'number' || portNumberOf(split) !== undefined) continue;
    yield report('knative/named-port', field.at('servicePort'), {
      message: `net-istio cannot use the port name "${servicePort}" of ${serviceName}, and Istio refuses what it writes for it. Give the port's number.`,
      subject: `${serviceName}:${servicePort}`,
    });
  }
}

export function* checkTargetPorts(snapshot: Snapshot, ingress: KubeObject): Generator<Finding> {
  if (ingressClassOf(ingress) !== KOURIER_CLASS) return;
  for (const split of pathsOf(ingress).flatMap(({ splits }) => splits)) {
    const { field, serviceNamespace: namespace, serviceName: name, servicePort } = split;
    const target = namedTargetPortOf(snapshot, { namespace, name }, portNumberOf(split) ?? servicePort);
    if (!target) continue;
    yield report('knative/named-target-port', field.at('servicePort'), {
      message: `The targetPort of Service ${namespace}/${name} is the name "${target.text()}". Kourier reads only a number, so these requests get 503. Write the pods' port number there.`,
      subject: `${name}:${servicePort}`,
      related: [target],
    });
  }
}

export function* checkLiteralPaths(_: Snapshot, ingress: KubeObject): Generator<Finding> {
  for (const { field, path } of pathsOf(ingress)) {
    if (!path || (path.startsWith('/') && !/[*^$([]/.test(path))) continue;
    const literal = `/${/^[/^]*([^*^$([]*)/.exec(path)?.[1]?.replace(/\.$/, '')}`;
    yield report('knative/path-not-literal', field.at('path'), {
      message: `The path "${path}" is taken letter for letter, as a prefix, so it is unlikely to match a request. Write "${literal}".`,
      subject: path,
    });
  }
}

export function* checkShadowedPaths(snapshot: Snapshot, ingress: KubeObject): Generator<Finding> {
  if (![ISTIO_CLASS, KOURIER_CLASS].includes(ingressClassOf(ingress) ?? '')) return;
  const isByLength = ingressClassOf(ingress) === KOURIER_CLASS && kourierRanksPaths(snapshot);
  const precedes = (other: IngressPath, path: IngressPath): boolean =>
    !isByLength || (other.path || '/') === (path.path || '/');
  for (const { hosts, paths } of readIngressSpec(ingress).rules) {
    for (const [index, path] of paths.entries()) {
      const earlier = paths.find(
        (other, position) => position < index && precedes(other, path) && takesAllOf(other, path),
      );
      if (!earlier) continue;
      yield report('knative/shadowed-path', path.field, {
        message: `On ${hosts[0]}, ${describePath(path)} never gets a request, because ${describePath(earlier)} comes first. Move it above that one.`,
        subject: `${hosts[0]} ${describePath(path)}`,
        related: [earlier.field],
      });
    }
  }
}

function takesAllOf(earlier: IngressPath, later: IngressPath): boolean {
  const conditionsOf = (headers: Labels): string[] =>
    Object.entries(headers).map(([name, value]) => `${name.toLowerCase()}:${value}`);
  const required = conditionsOf(later.headers);
  return (
    (later.path || '/').startsWith(earlier.path) && conditionsOf(earlier.headers).every((one) => required.includes(one))
  );
}
