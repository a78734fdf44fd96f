import type { KubeObject } from '../../../../common/object.ts';
import type { ComponentEntry } from './components.ts';
import { OamLabel } from './labels.ts';

const KIND_OF_TYPE: ReadonlyMap<string, string> = new Map([
  ['webservice', 'Deployment'],
  ['worker', 'Deployment'],
  ['daemon', 'DaemonSet'],
  ['statefulset', 'StatefulSet'],
]);

/**
 * KubeVela renders a component from a CUE template, which we do not run. For its built-in long-running types we know
 * what relationships need: the kind, name, labels and ports. For others, the reason why nothing can be said.
 */
export function outlineKubeVelaWorkload({ application, field, name }: ComponentEntry): KubeObject[] | string {
  const type = field.at('type').text() ?? '';
  const kind = KIND_OF_TYPE.get(type);
  if (!kind) return `What the type "${type}" makes is decided by its CUE template, which Signalbox does not run.`;
  const properties = field.at('properties');
  const { namespace = '' } = application.metadata;
  const identity = { [OamLabel.application]: application.metadata.name, [OamLabel.component]: name };
  const added = field
    .at('traits')
    .items()
    .filter((trait) => trait.at('type').text() === 'labels')
    .flatMap((trait) => Object.entries(trait.at('properties').textMap()));
  const ports = [...properties.at('ports').items(), properties].flatMap((entry) => {
    const containerPort = entry.at('containerPort').number() ?? entry.at('port').number();
    return containerPort === undefined ? [] : { containerPort, protocol: entry.at('protocol').text() ?? 'TCP' };
  });
  const labels = { ...identity, [OamLabel.applicationNamespace]: namespace, [OamLabel.resourceType]: 'WORKLOAD' };
  const spec = {
    selector: { matchLabels: { [OamLabel.component]: name } },
    template: {
      metadata: { labels: { ...properties.at('labels').textMap(), ...Object.fromEntries(added), ...identity } },
      spec: { containers: [{ name, image: properties.at('image').text(), ports }] },
    },
  };
  return [{ apiVersion: 'apps/v1', kind, metadata: { name, namespace, labels }, spec }];
}
