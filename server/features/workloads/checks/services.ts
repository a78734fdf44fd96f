import { Field } from '../../../../common/field.ts';
import { controllerOf, describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { listed, nearMatch, sortedUnique } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { isFlaggersCanaryService } from '../../../model/kube/flagger-names.ts';
import { formatSelector, readLabelMap, type Selector } from '../../../model/kube/selector.ts';
import { whyPodsMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { declares, namedTargetPorts } from '../endpoints.ts';
import { expectedOwnersOf } from '../expected.ts';
import { CONTROLLER_REVISION_HASH, POD_TEMPLATE_HASH } from '../generated-keys.ts';
import { nearMisses, selectorFix } from '../selectors/near-misses.ts';
import {
  holdsPodsOrTemplates,
  namesOfPods,
  podsOfService,
  reachOf,
  seesAllPods,
  selectTemplates,
  serviceSelectorOf,
} from '../services.ts';
import { isConfiguredWithPort } from '../settings.ts';
import { declaredPorts, type PodTemplate, podTemplateOf } from '../templates.ts';
import { isBatchWorkload } from '../workload-kinds.ts';

function selectorField(service: KubeObject): Field {
  return Field.of(service, 'spec', 'selector');
}

export function checkServiceSelector(_: Snapshot, service: KubeObject): Finding[] {
  const read = readLabelMap(selectorField(service));
  if ('selector' in read) return [];
  const cause = read.field.record() ? 'a Service takes a plain map of labels, with no matchLabels' : read.fault;
  const message = `The selector of ${describeObject(service)} is not valid: ${cause}.`;
  return [report('workload/selector-invalid', read.field, { message })];
}

export function checkPodsSelected(snapshot: Snapshot, service: KubeObject): Finding[] {
  const selector = serviceSelectorOf(service);
  if (!selector || isFlaggersCanaryService(service) || !selectsNothing(snapshot, service, selector)) return [];
  const misses = nearMisses(snapshot, service.metadata.namespace, selector);
  const [closest] = misses;
  const hint = closest?.message.replaceAll('`', '') ?? 'Correct the selector, or the labels of the pod template.';
  const fixes = misses
    .filter(({ likely, cause }) => likely || cause === 'KEY_ABSENT')
    .flatMap(({ suggestion, message }) => selectorFix(service, suggestion, message.replaceAll('`', '')) ?? []);
  return [
    report('workload/service-selects-nothing', selectorField(service), {
      message: `${describeObject(service)} selects ${formatSelector(selector)}, which no pod or pod template has. ${hint}`,
      related: closest?.workloads.slice(0, 3).flatMap((workload) => podTemplateOf(workload)?.field ?? []) ?? [],
      fixes,
    }),
  ];
}

function selectsNothing(snapshot: Snapshot, service: KubeObject, selector: Selector): boolean {
  const namespace = namespaceOf(service);
  if (selectTemplates(snapshot, namespace, selector).length > 0 || podsOfService(snapshot, service).length > 0)
    return false;
  return (
    holdsPodsOrTemplates(snapshot, namespace) &&
    !whyPodsMayExist(snapshot, namespace, namesOfPods(service)) &&
    seesAllPods(snapshot, namespace) &&
    expectedOwnersOf(snapshot, service).length === 0
  );
}

export function checkRolloutLabels(_: Snapshot, service: KubeObject): Finding[] {
  const selector = serviceSelectorOf(service) ?? [];
  const pins = selector.filter(({ key }) => key === POD_TEMPLATE_HASH || key === CONTROLLER_REVISION_HASH);
  const [pin] = pins;
  if (!pin) return [];
  const unpinned = selector.filter((term) => !pins.includes(term));
  const fix = selectorFix(service, unpinned, 'Drops the hash, so that the Service follows every revision.');
  return [
    report('workload/service-pins-revision', selectorField(service).at(pin.key), {
      message: `${describeObject(service)} selects ${formatSelector(pins)}, so it sees one revision only and will have no pods after the next rollout.`,
      fixes: fix ? [fix] : [],
    }),
  ];
}

export function checkSingleWorkload(snapshot: Snapshot, service: KubeObject): Finding[] {
  const workloads = reachOf(snapshot, service).map(({ workload }) => workload);
  if (workloads.length < 2) return [];
  const related = workloads.slice(0, 5).flatMap((workload) => podTemplateOf(workload)?.field ?? []);
  const name = describeObject(service);
  const spans = report('workload/service-spans-workloads', selectorField(service), {
    message: `${name} shares its requests among ${listed(workloads.map(describeObject))}.`,
    related,
  });
  const jobs = workloads.filter(isBatchWorkload).map(describeObject);
  const servers = workloads.filter((workload) => !isBatchWorkload(workload)).map(describeObject);
  if (jobs.length === 0 || servers.length === 0) return [spans];
  const message = `${name} selects ${listed(jobs)} as well as ${listed(servers)}, so a running job gets a share of the requests. Give the job’s pods labels of their own.`;
  return [report('workload/service-selects-job', selectorField(service), { message, related }), spans];
}

export function checkTargetPorts(snapshot: Snapshot, service: KubeObject): Finding[] {
  if (namedTargetPorts(service).length === 0) return [];
  const templates = templatesBehind(snapshot, service);
  const missing = namedTargetPorts(service).filter((port) => !templates.some((each) => declares(each, port)));
  if (templates.length === 0) return [];
  return missing.map(({ field, name, protocol }) => {
    const ports = templates.flatMap(declaredPorts).filter((port) => port.protocol === protocol);
    const declared = sortedUnique(ports.map((port) => port.name ?? `${port.port}`));
    const meant = /^\d+$/.test(name) ? name : (nearMatch(name, declared) ?? (declared.length === 1 ? declared[0] : ''));
    const value = /^\d+$/.test(meant ?? '') ? Number(meant) : meant;
    const theirs = declared.length > 0 ? `They declare ${listed(declared)}.` : 'Use the port’s number.';
    return report('workload/target-port-missing', field, {
      message: `${describeObject(service)} sends traffic to the ${protocol} port named "${name}", which none of its pods has. ${theirs}`,
      subject: `${name}/${protocol}`,
      related: templates.slice(0, 1).map(({ spec }) => spec.at('containers')),
      fixes: value ? fixBySetting(`Target port ${value}`, `Sets targetPort to ${value}.`, [field, value]) : [],
    });
  });
}

/** A container may listen on a port that it does not declare, so this is a hint and no proof. */
export function checkNumberedPorts(snapshot: Snapshot, service: KubeObject): Finding[] {
  const templates = controllerOf(service) ? [] : templatesBehind(snapshot, service);
  const declared = new Set(templates.flatMap(declaredPorts).map(({ port }) => port));
  const own = new Set(templates.flatMap(portsOfApplication));
  if (own.size === 0) return [];
  const [only, another] = own;
  return Field.of(service, 'spec', 'ports')
    .items()
    .flatMap((port) => {
      const target = port.at('targetPort');
      const number = (target.exists ? target : port.at('port')).number();
      if (!number || declared.has(number) || templates.some((it) => isConfiguredWithPort(snapshot, it, number)))
        return [];
      return report('workload/target-port-undeclared', target, {
        message: `${describeObject(service)} sends what comes in on port ${port.at('port').value} to port ${number} of its pods, which declare only ${listed([...own].map(String))}. Unless they listen there too, those connections are refused.`,
        subject: `${number}`,
        related: templates.slice(0, 1).map(({ spec }) => spec.at('containers')),
        fixes: another ? [] : fixBySetting(`Target port ${only}`, `Sets targetPort to ${only}.`, [target, only]),
      });
    });
}

/** A mesh's proxy declares ports of its own, and as a gateway listens on whichever its Gateways name. */
function portsOfApplication({ spec }: PodTemplate): number[] {
  return spec
    .at('containers')
    .items()
    .filter((container) => !['istio-proxy', 'linkerd-proxy'].includes(container.at('name').text() ?? ''))
    .flatMap((container) => container.at('ports').items())
    .flatMap((port) => port.at('containerPort').number() ?? []);
}

function templatesBehind(snapshot: Snapshot, service: KubeObject): PodTemplate[] {
  const selector = serviceSelectorOf(service);
  if (!selector) return [];
  return [
    ...selectTemplates(snapshot, namespaceOf(service), selector).map(({ template }) => template),
    ...podsOfService(snapshot, service).flatMap((pod) => podTemplateOf(pod) ?? []),
  ];
}
