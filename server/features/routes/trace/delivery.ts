import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, type ObjectRef, refOf } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { labelsOfSelector } from '../../../model/kube/selector.ts';
import { whyMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { knativeServiceNamed } from '../../knative/implied.ts';
import { templateOfWorkload } from '../../workloads/ownership.ts';
import { reachOf, serviceSelectorOf } from '../../workloads/services.ts';
import { declaredPorts } from '../../workloads/templates.ts';
import { GUARD_WORDS } from '../table/interceptor.ts';
import { serviceEntryFor } from '../table/services.ts';
import type { Backend } from './backends.ts';
import { portsOfService } from './backends.ts';
import { type Backing, backingOf } from './backing.ts';
import { authorizationsAt, policiesOver, type Recipients } from './network-policies.ts';
import { expectedOutcome } from './provisos.ts';
import type { Ending, Trace } from './types.ts';
import { describeBackend } from './words.ts';

/** The gravest first. */
export const DELIVERY_STATUSES = ['BLOCKED', 'UNKNOWN', 'CONDITIONAL', 'REACHES'] as const;

export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

export interface DeliveryReason {
  readonly status: Exclude<DeliveryStatus, 'REACHES'>;
  readonly message: string;
  readonly object: ObjectRef;
  /** What the caller gets. */
  readonly httpStatus?: number;
}

/** Whether a request that the routes forward then gets there. */
export interface Delivery {
  /** Where only some shares fail, that of the rest. */
  readonly status: DeliveryStatus;
  readonly partial: boolean;
  readonly reasons: readonly DeliveryReason[];
}

/** Other outcomes than FORWARD have one only where something stops or guards the request. */
export function deliveryOf(snapshot: Snapshot, { outcome, endings, steps }: Trace): Delivery | undefined {
  const atProxies = steps
    .flatMap(({ table: { entry } }) => (entry.podSelector ? authorizationsAt(snapshot, entry.podSelector) : []))
    .map((policy) => policyReason(policy, 'the gateway'));
  const forwarded = endings.filter(({ backend }) => backend);
  const shares = (forwarded.length > 0 ? forwarded : endings).map((ending) => [
    ...atProxies,
    ...guardsOf(ending),
    ...(ending.backend ? obstaclesAt(snapshot, ending.backend) : []),
  ]);
  const reasons = uniqueBy(shares.flat(), ({ message }) => message);
  if (outcome !== 'FORWARD' && reasons.length === 0) return undefined;
  const rest = shares.filter((share) => share.every(({ status }) => status !== 'BLOCKED'));
  const gravest = DELIVERY_STATUSES.find((status) => rest.flat().some((reason) => reason.status === status));
  const someFail = rest.length < shares.length || (forwarded.length > 0 && endings.some(isFailure));
  return {
    status: rest.length === 0 ? 'BLOCKED' : (gravest ?? 'REACHES'),
    partial: rest.length > 0 && someFail,
    reasons,
  };
}

function isFailure(ending: Ending): boolean {
  return expectedOutcome(ending) === 'NO_ROUTE' || (ending.status ?? 0) >= 400;
}

function guardsOf({ interceptors }: Ending): DeliveryReason[] {
  return interceptors.flatMap(({ name, guard, opaque, origin }) =>
    guard && !opaque
      ? {
          status: 'CONDITIONAL',
          message: `${capitalised(GUARD_WORDS[guard])} is required, by ${name}.`,
          object: refOf(origin.object),
        }
      : [],
  );
}

function obstaclesAt(snapshot: Snapshot, backend: Backend): DeliveryReason[] {
  const { namespace, service: name, subset } = backend;
  const knative = knativeServiceNamed(snapshot, namespace, name);
  const service = knative ? undefined : snapshot.get(Kind.Service, namespace, name);
  if (service ? Field.of(service, 'spec', 'type').text() === 'ExternalName' : serviceEntryFor(snapshot, name))
    return [];
  const what = `${namespace}/${describeBackend(backend)}`;
  const backing = service && backingOf(snapshot, service, subset);
  const policies = policiesOver(snapshot, recipientsOf(snapshot, namespace, service, backing));
  const refusals = policies.map((policy) => policyReason(policy, `the pods of ${what}`));
  if (knative) return refusals;
  if (!service || !backing) {
    const message = `Service ${what} is not among the objects, but may exist: ${whyMayExist(snapshot, Kind.Service, namespace, name) ?? 'ServiceEntries are not all known'}.`;
    return [
      { status: 'UNKNOWN', message, object: { apiVersion: 'v1', kind: 'Service', namespace, name } },
      ...refusals,
    ];
  }
  const reason = { message: backing.reason, object: refOf(service) };
  if (backing.state === 'EMPTY') return [{ ...reason, status: 'BLOCKED', httpStatus: 503 }];
  const portFault = whyPortMayFail(snapshot, service, backend.port);
  if (portFault) return [{ ...reason, status: 'UNKNOWN', message: portFault }, ...refusals];
  return backing.state === 'UNREADY' || backing.inDoubt ? [{ ...reason, status: 'UNKNOWN' }, ...refusals] : refusals;
}

function whyPortMayFail(snapshot: Snapshot, service: KubeObject, number: number | undefined): string | undefined {
  const alike = portsOfService(service).filter((port) => port.at('port').number() === number);
  const port = alike.find((it) => (it.at('protocol').text() ?? 'TCP') === 'TCP');
  if (!port) return alike.length > 0 ? `The port ${number} of ${describeObject(service)} is not TCP.` : undefined;
  const name = port.at('targetPort').text();
  const templates = reachOf(snapshot, service).flatMap(({ workload }) => templateOfWorkload(snapshot, workload) ?? []);
  const isDeclared = templates.length === 0 || templates.flatMap(declaredPorts).some((it) => it.name === name);
  return !name || isDeclared ? undefined : `No pod of ${describeObject(service)} declares its target port ${name}.`;
}

function recipientsOf(
  snapshot: Snapshot,
  namespace: string,
  service: KubeObject | undefined,
  backing: Backing | undefined,
): Recipients {
  const labels = [
    ...(backing?.pods ?? []).map(({ metadata }) => metadata.labels ?? {}),
    ...(backing?.podless ?? []).map((workload) => templateOfWorkload(snapshot, workload)?.labels ?? {}),
  ];
  if (labels.length > 0) return { namespace, labels, isExact: true };
  return { namespace, labels: [labelsOfSelector((service && serviceSelectorOf(service)) ?? []) ?? {}], isExact: false };
}

function policyReason(policy: KubeObject, where: string): DeliveryReason {
  const message = `${describeObject(policy)} may refuse it at ${where}. Whom it lets in is not modelled.`;
  return { status: 'UNKNOWN', message, object: refOf(policy) };
}
