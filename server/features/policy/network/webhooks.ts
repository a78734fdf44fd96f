// The API server calls admission webhooks from an address that is no pod's, and that no object states.

import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KindId, refOf } from '../../../../common/object.ts';
import { listed, sortedUnique } from '../../../../common/text.ts';
import type { Comparison } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { inGroup, Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { PodParty } from '../../network-policy/parties.ts';
import { describePort, holdsPort } from '../../network-policy/ports.ts';
import { type Target, targetsAmong } from '../../network-policy/targets.ts';
import { servicesOfWorkload } from '../../workloads/services.ts';
import type { ConnectionChange } from './connection-changes.ts';
import { describeParties, mayCut } from './grouping.ts';

export const WEBHOOK_KINDS: readonly KindId[] = inGroup(
  'admissionregistration.k8s.io',
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
);

interface Webhook {
  readonly field: Field;
  readonly target: Target;
}

export function webhooksServedBy(snapshot: Snapshot, pod: PodParty): Webhook[] {
  return WEBHOOK_KINDS.flatMap((kind) => snapshot.list(kind))
    .flatMap((configuration) => Field.of(configuration, 'webhooks').items())
    .flatMap((field) => {
      const reference = field.at('clientConfig', 'service');
      if (!pod.owner || reference.at('namespace').text() !== pod.namespace) return [];
      const service = snapshot.get(Kind.Service, pod.namespace, reference.at('name').text() ?? '');
      if (!service || !servicesOfWorkload(snapshot, pod.owner).includes(service)) return [];
      const port = { protocol: 'TCP', port: reference.at('port').number() ?? 443 } as const;
      return targetsAmong([pod], service, port).map((target) => ({ field, target }));
    });
}

export function doubtfulWebhooks(changes: readonly ConnectionChange[], { after }: Comparison): Gap[] {
  const cuts = changes.filter((it) => it.from.type === 'address' && mayCut(it));
  return [...groupBy(cuts, ({ to }) => to)].flatMap(([pod, own]) => {
    const webhooks = pod.type === 'pod' ? webhooksServedBy(after, pod) : [];
    return [...groupBy(webhooks, ({ target }) => target.port).values()].flatMap((alike): Gap[] => {
      const { field, target } = alike[0] as Webhook;
      const lost = own.filter(({ ports }) => ports.some((it) => holdsPort(it, target))).map(({ from }) => from);
      if (lost.length === 0) return [];
      const names = sortedUnique(alike.flatMap((it) => it.field.at('name').text() ?? []));
      const holders = sortedUnique(alike.map((it) => describeObject(it.field.object)));
      const isIgnored = alike.every((it) => it.field.at('failurePolicy').text() === 'Ignore');
      const addresses = describeParties(uniqueBy(lost, ({ name }) => name));
      return [
        {
          cause: 'NOT_READ',
          object: refOf(field.object),
          reason: `The API server may lose the admission ${names.length === 1 ? 'webhook' : 'webhooks'} ${listed(names, 'and', 3)} (${listed(holders, 'and', 3)}): network policies cut ${pod.name} off from ${addresses} on ${describePort(target)}. The writes concerned would then ${isIgnored ? 'pass unchecked' : 'be refused'}.`,
          remedy: `Admit the API server’s addresses on ${describePort(target)}, or check that they still get in.`,
        },
      ];
    });
  });
}
