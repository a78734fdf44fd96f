// What a pod is told: a hint at the ports that it listens on, and at the Services that it calls.
import { Field } from '../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../common/object.ts';
import type { ServiceName } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type PodTemplate, podTemplateOf } from './templates.ts';

export function isConfiguredWithPort(snapshot: Snapshot, template: PodTemplate, port: number): boolean {
  const probes = containersOf(template).flatMap((it) => [it.at('readinessProbe').value, it.at('livenessProbe').value]);
  const number = new RegExp(`(?<![\\w.])${port}(?![\\w.])`);
  return [...settingsOf(snapshot, template), JSON.stringify(probes)].some((text) => number.test(text));
}

/** As any word, which is enough for a doubt. To claim that it calls the Service, ask `serviceAddressesOf`. */
export function mentionsService(snapshot: Snapshot, workload: KubeObject, service: ServiceName): boolean {
  const template = podTemplateOf(workload);
  return (template ? settingsOf(snapshot, template) : [])
    .filter((text) => text.includes(service.name))
    .flatMap((text) => text.split(/[^\w.-]+/))
    .some((word) => {
      const [name, namespace = namespaceOf(workload)] = word.split('.');
      return name === service.name && namespace === service.namespace;
    });
}

/** The references from volumes and variables, each with a `name` and perhaps `optional`. */
export function configMapRefsOf(template: PodTemplate): Field[] {
  return [
    ...template.spec
      .at('volumes')
      .items()
      .map((volume) => volume.at('configMap')),
    ...containersOf(template).flatMap((container) => [
      ...container
        .at('envFrom')
        .items()
        .map((source) => source.at('configMapRef')),
      ...container
        .at('env')
        .items()
        .map((variable) => variable.at('valueFrom', 'configMapKeyRef')),
    ]),
  ];
}

export function containersOf({ spec }: PodTemplate): Field[] {
  return ['containers', 'initContainers'].flatMap((list) => spec.at(list).items());
}

/** The texts of its commands, variables and ConfigMaps. */
function settingsOf(snapshot: Snapshot, template: PodTemplate): string[] {
  const own = containersOf(template).flatMap((container) => [
    ...container.at('command').items(),
    ...container.at('args').items(),
    ...container
      .at('env')
      .items()
      .map((variable) => variable.at('value')),
  ]);
  const maps = configMapRefsOf(template)
    .flatMap((reference) => reference.at('name').text() ?? [])
    .flatMap((name) => snapshot.get(Kind.ConfigMap, namespaceOf(template.spec.object), name) ?? [])
    .flatMap((map) => Object.values(Field.of(map, 'data').record() ?? {}));
  return [...own.map(({ value }) => value ?? ''), ...maps].map(String);
}
