// What a designer offers to pick from.

import { uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isReady } from '../../model/kube/readiness.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { knativeGateways, knativeServiceNamed } from '../knative/implied.ts';
import { localHostOf } from '../knative/names.ts';
import { isControllerGenerated } from '../knative/ownership.ts';
import { revisionsIn } from '../knative/serving/revisions.ts';
import { tagsOf } from '../knative/serving/traffic.ts';
import { endpointsOf } from '../workloads/endpoints.ts';
import { portsOf, type ServicePort } from './backends.ts';
import type { TargetName } from './schema.ts';

interface Choice {
  readonly name: string;
  /** Undefined where we cannot tell. */
  readonly ready: boolean | undefined;
}

export interface Destinations {
  readonly services: readonly (Choice & {
    readonly ports: readonly ServicePort[];
    readonly subsets: readonly string[];
  })[];
  readonly knativeServices: readonly (Choice & { readonly tags: readonly string[] })[];
  readonly revisions: readonly (Choice & { readonly service: string | undefined })[];
}

export interface GatewayChoice {
  /** `namespace/name`. */
  readonly name: string;
  readonly target: TargetName;
  readonly hosts: readonly string[];
}

export function destinationsIn(snapshot: Snapshot, namespace: string): Destinations {
  const isKnatives = ({ metadata: { name, labels = {} } }: KubeObject): boolean =>
    'serving.knative.dev/revision' in labels || !!knativeServiceNamed(snapshot, namespace, name);
  return {
    services: snapshot
      .list(Kind.Service, namespace)
      .filter((service) => !isKnatives(service))
      .map((service) => {
        const { name } = service.metadata;
        const endpoints = endpointsOf(snapshot, service);
        const ready = endpoints.length > 0 ? endpoints.some((endpoint) => endpoint.ready) : undefined;
        return {
          name,
          ready,
          ports: portsOf(snapshot, namespace, name) ?? [],
          subsets: subsetsOf(snapshot, namespace, name),
        };
      }),
    knativeServices: snapshot
      .list(Kind.KnativeService, namespace)
      .map((service) => ({ name: service.metadata.name, ready: isReady(service), tags: tagsOf(service) })),
    revisions: revisionsIn(snapshot, namespace).map(({ name, service, object, assumed }) => ({
      name,
      service,
      ready: assumed ? undefined : isReady(object),
    })),
  };
}

export function gatewayChoices(snapshot: Snapshot): GatewayChoice[] {
  const choices = (kind: string, target: TargetName, hostsOf: (spec: Field) => string[]): GatewayChoice[] =>
    snapshot
      .list(kind)
      .filter((gateway) => !isControllerGenerated(gateway))
      .map((gateway) => ({
        name: `${gateway.metadata.namespace}/${gateway.metadata.name}`,
        target,
        hosts: sortedUnique(hostsOf(Field.of(gateway, 'spec'))),
      }));
  const usesKnative = snapshot.namespacesWith(Kind.KnativeIngress).length > 0;
  const implied = usesKnative ? knativeGateways(snapshot) : [];
  const all: GatewayChoice[] = [
    ...choices(Kind.IstioGateway, 'istio', (spec) =>
      spec
        .at('servers')
        .items()
        .flatMap((server) => server.at('hosts').texts()),
    ),
    ...implied.map(({ namespace, name }) => ({ name: `${namespace}/${name}`, target: 'istio' as const, hosts: ['*'] })),
    ...choices(Kind.Gateway, 'gateway-api', (spec) =>
      spec
        .at('listeners')
        .items()
        .map((one) => one.at('hostname').text() ?? '*'),
    ),
  ];
  return uniqueBy(all, ({ name, target }) => `${target} ${name}`);
}

function subsetsOf(snapshot: Snapshot, namespace: string, name: string): string[] {
  const rules = snapshot.list(Kind.DestinationRule).filter((rule) => {
    const host = Field.of(rule, 'spec', 'host').text();
    return host === localHostOf(name, namespace) || (host === name && rule.metadata.namespace === namespace);
  });
  const subsets = rules.flatMap((rule) => Field.of(rule, 'spec', 'subsets').items());
  return sortedUnique(subsets.flatMap((subset) => subset.at('name').text() ?? []));
}
