import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { nearMatch } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { parsePrefix } from '../../bgp/address.ts';
import { isUnrendered } from '../../mesh/admission-rules.ts';
import { INJECT } from '../../mesh/pods.ts';
import { type PodTemplate, podTemplateOf } from '../../workloads/templates.ts';
import { report } from '../catalogue.ts';
import { isInjected } from '../evidence.ts';
import { isRunning } from './injection.ts';

const TRAFFIC = 'traffic.sidecar.istio.io/';

const isPort = (entry: string): boolean => /^\s*\d+\s*$/.test(entry) && Number(entry) <= 65535;
const isRange = (entry: string): boolean => !/\s/.test(entry) && parsePrefix(entry) !== undefined;

/** What the injector asks of each entry of a list, where it looks at all. */
const TRAFFIC_LISTS: Readonly<Record<string, ((entry: string) => boolean) | undefined>> = {
  includeInboundPorts: isPort,
  excludeInboundPorts: isPort,
  includeOutboundPorts: undefined,
  excludeOutboundPorts: isPort,
  includeOutboundIPRanges: isRange,
  excludeOutboundIPRanges: isRange,
  excludeInterfaces: undefined,
  kubevirtInterfaces: undefined,
};

/** What is meant for a workload's pods is on its template. A copy on the workload does no harm. */
export function checkMisplacedSettings(snapshot: Snapshot, workload: KubeObject): Finding[] {
  const template = podTemplateOf(workload);
  if (!template || template.field.path.length === 0) return [];
  const metadata = Field.of(workload, 'metadata');
  const settings = [
    metadata.at('labels', INJECT),
    ...metadata
      .at('annotations')
      .entries()
      .map(([, field]) => field),
  ];
  return settings.flatMap((field) => {
    const key = `${field.path.at(-1)}`;
    if (!field.exists || !(key === INJECT || key === 'proxy.istio.io/config' || key.startsWith(TRAFFIC))) return [];
    const proper = template.field.at('metadata', key === INJECT ? 'labels' : 'annotations', key);
    if (proper.exists || template.field.at('metadata', 'annotations', key).exists) return [];
    if (key === INJECT && !changesInjection(snapshot, template, `${field.value}`)) return [];
    return report('istio/annotation-ignored', field, {
      subject: key,
      message: `${key} is on ${describeObject(workload)} itself, where Istio does not look, so its pods' requests are handled as without it. It belongs on the pod template.`,
      fixes: fixBySetting(
        'Move it to the pod template',
        'The pods then restart with it.',
        [field, undefined],
        [proper, `${field.value}`],
      ),
    });
  });
}

export function checkTrafficAnnotations(_: Snapshot, object: KubeObject): Finding[] {
  return trafficAnnotationsOf(object).flatMap(({ name, field }) => {
    if (Object.hasOwn(TRAFFIC_LISTS, name)) return [];
    const meant = nearMatch(name, Object.keys(TRAFFIC_LISTS));
    const renamed = Field.of(object, ...field.path.slice(0, -1), `${TRAFFIC}${meant}`);
    return report('istio/annotation-ignored', field, {
      subject: `${TRAFFIC}${name}`,
      message: `Istio has no annotation ${TRAFFIC}${name}, so the requests of ${describeObject(object)} are captured as without it.${meant ? ` Did you mean "${meant}"?` : ''}`,
      fixes:
        meant && !renamed.exists
          ? fixBySetting(`Rename it to ${meant}`, 'Keeps its value.', [field, undefined], [renamed, field.value])
          : [],
    });
  });
}

export function checkAnnotationValues(snapshot: Snapshot, object: KubeObject): Finding[] {
  return trafficAnnotationsOf(object).flatMap(({ name, field, template }) => {
    const [isEntry, value] = [Object.hasOwn(TRAFFIC_LISTS, name) && TRAFFIC_LISTS[name], field.text()];
    if (!isEntry || !value || isUnrendered(value) || (value === '*' && name.startsWith('include'))) return [];
    const bad = value.split(',').find((entry) => !isEntry(entry));
    if (bad === undefined || isRunning(object) || !isInjected(snapshot, namespaceOf(object), template)) return [];
    const trimmed = value
      .split(',')
      .map((entry) => entry.trim())
      .filter(Boolean);
    return report('istio/annotation-invalid', field, {
      subject: name,
      message: `"${bad}" in ${TRAFFIC}${name} is no ${isEntry === isPort ? 'port number' : 'CIDR'}, so the injector refuses every new pod of ${describeObject(object)}.`,
      fixes: trimmed.every(isEntry)
        ? fixBySetting(`Write "${trimmed.join()}"`, 'Removes spaces and empty entries.', [field, trimmed.join()])
        : [],
    });
  });
}

function trafficAnnotationsOf(object: KubeObject): { name: string; field: Field; template: PodTemplate }[] {
  const template = podTemplateOf(object);
  if (!template) return [];
  return template.field
    .at('metadata', 'annotations')
    .entries()
    .flatMap(([key, field]) => (key.startsWith(TRAFFIC) ? { name: key.slice(TRAFFIC.length), field, template } : []));
}

function changesInjection(snapshot: Snapshot, template: PodTemplate, wish: string): boolean {
  const [now, meant] = [template, { ...template, labels: { ...template.labels, [INJECT]: wish } }].map((it) =>
    isInjected(snapshot, namespaceOf(template.field.object), it),
  );
  return now !== undefined && meant !== undefined && now !== meant;
}
