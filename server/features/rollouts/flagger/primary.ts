// The copy of its target that Flagger runs, and the three Services in front of the two.

import { Field, withValueAt } from '../../../../common/field.ts';
import { describeObject, type KindId, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { childOf } from '../../../model/children.ts';
import { flaggerNamesOf } from '../../../model/kube/flagger-names.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { withProvenance } from '../../../model/provenance.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type Made, madeFor, withoutFluxKeys } from './children.ts';
import { selectorLabelsIn } from './installation.ts';

const TARGET_KINDS: ReadonlyMap<unknown, KindId> = new Map([
  ['Deployment', Kind.Deployment],
  ['DaemonSet', Kind.DaemonSet],
]);

/** Their ports are never discovered. */
const SIDECARS = ['istio-proxy', 'envoy'];

/** Undefined for a target that is not modelled, such as a Service. */
export function targetKindOf(canary: KubeObject): KindId | undefined {
  return TARGET_KINDS.get(Field.of(canary, 'spec', 'targetRef', 'kind').value);
}

export function targetOf(snapshot: Snapshot, canary: KubeObject): KubeObject | undefined {
  const kind = targetKindOf(canary);
  return kind ? snapshot.get(kind, namespaceOf(canary), flaggerNamesOf(canary).target) : undefined;
}

export function primaryAndServices(snapshot: Snapshot, canary: KubeObject): Made {
  const names = flaggerNamesOf(canary);
  const target = targetOf(snapshot, canary);
  if (!target) return { unknown: `its target ${names.target} is not in view` };
  const selected = Field.of(target, 'spec', 'selector', 'matchLabels').textMap();
  const keys = selectorLabelsIn(snapshot, namespaceOf(canary));
  const key = keys.find((it) => Object.hasOwn(selected, it));
  if (!key) return { unknown: `the selector of ${describeObject(target)} has no label ${listed(keys, 'or')}` };
  const settings = Field.of(canary, 'spec', 'service');
  const primaryValue = `${selected[key]}-primary`;
  const service = (role: 'apex' | 'primary' | 'canary'): KubeObject =>
    madeFor(canary, {
      apiVersion: 'v1',
      kind: 'Service',
      name: names[role],
      role,
      labels: { [key]: names[role] },
      spec: {
        selector: { [key]: role === 'canary' ? selected[key] : primaryValue },
        ports: portsOf(settings, target),
        clusterIP: settings.at('headless').boolean() ? 'None' : undefined,
        trafficDistribution: settings.at('trafficDistribution').text(),
      },
      sources: { port: 'port', targetPort: 'targetPort', name: 'portName', appProtocol: 'appProtocol' },
    });
  return {
    objects: [primaryOf(canary, target, key, primaryValue), service('apex'), service('primary'), service('canary')],
  };
}

function primaryOf(canary: KubeObject, target: KubeObject, key: string, value: string): KubeObject {
  const spec = Field.of(target, 'spec');
  const labels = { ...withoutFluxKeys(spec.at('template', 'metadata', 'labels').textMap()), [key]: value };
  const primary = childOf(canary, {
    apiVersion: 'apps/v1',
    kind: target.kind,
    name: flaggerNamesOf(canary).primaryWorkload,
    labels: { [key]: value },
    spec: {
      ...(target.kind === 'Deployment' && { replicas: spec.at('replicas').number() || 1 }),
      selector: { matchLabels: { [key]: value } },
      template: withValueAt(spec.at('template').record(), ['metadata', 'labels'], labels),
    },
    originOf: () => [],
  });
  return withProvenance(primary, {
    type: 'generated',
    from: canary,
    originOf: (path) => (path[0] === 'spec' ? { object: target, path } : Field.of(canary, 'spec', 'targetRef')),
  });
}

function portsOf(settings: Field, target: KubeObject): unknown[] {
  const port = settings.at('port').value;
  const targetPort = settings.at('targetPort').value || port;
  const main = {
    name: settings.at('portName').text() || 'http',
    port,
    targetPort,
    appProtocol: settings.at('appProtocol').text() || undefined,
  };
  if (!settings.at('portDiscovery').boolean()) return [main];
  const discovered = Field.of(target, 'spec', 'template', 'spec', 'containers')
    .items()
    .filter((container) => !SIDECARS.includes(container.at('name').text() ?? ''))
    .flatMap((container) =>
      container
        .at('ports')
        .items()
        .flatMap((declared, index): [string, unknown][] => {
          const [name, number] = [declared.at('name').text(), declared.at('containerPort').value];
          if (targetPort === name || targetPort === number) return [];
          return [[name || `tcp-${container.at('name').text()}-${index}`, number]];
        }),
    );
  return [main, ...[...new Map(discovered)].map(([name, number]) => ({ name, port: number, targetPort: number }))];
}
