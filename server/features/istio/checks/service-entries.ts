import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { hostsOf } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { hostPortsOf } from '../../mesh/ports.ts';
import { isExportedTo, oldestFirst } from '../../mesh/visibility.ts';
import { report } from '../catalogue.ts';
import { namespacesWithSidecars } from '../evidence.ts';

/** The entries of one namespace agree on the protocol of each host and port. Across namespaces, each uses its own. */
export function checkEntryProtocols(snapshot: Snapshot, entry: KubeObject): Finding[] {
  const declared = declarationsIn(snapshot, namespaceOf(entry));
  return declarationsOf(entry).flatMap(({ address, field, protocol }) => {
    const [first] = declared.get(address) ?? [];
    if (!first || first.field.object === entry || first.protocol === protocol) return [];
    return report('istio/service-entry-conflict', field.at('protocol'), {
      subject: address,
      message: `${describeObject(entry)} declares ${address} as ${protocol}, and ${describeObject(first.field.object)} as ${first.protocol}. Requests to it may fail either way. Keep one protocol.`,
      related: [first.field],
    });
  });
}

/** Without the mesh's settings in view, DNS capture may give each host an address of its own. */
export function checkSharedTcpPorts(snapshot: Snapshot): Finding[] {
  const { object: config, capturesDns } = meshConfigOf(snapshot);
  if (!config || !Field.of(config, 'data', 'mesh').exists || capturesDns) return [];
  const ports = oldestFirst(snapshot.list(Kind.ServiceEntry))
    .filter((entry) => Field.of(entry, 'spec', 'addresses').items().length === 0)
    .flatMap(hostPortsOf)
    .filter(({ protocol }) => protocol === 'TCP');
  return [...groupBy(ports, ({ number }) => number).values()].flatMap((rivals) =>
    rivals.flatMap(({ field, number }, index) => {
      const older = rivals
        .slice(0, index)
        .find((it) => takesConnectionsOf(snapshot, it.field.object, field.object))?.field;
      if (!older) return [];
      return report('istio/service-entry-port-shared', field, {
        subject: `${number}`,
        message: `Connections to ${listed(hostsOf(field.object))} on port ${number} go to ${listed(hostsOf(older.object))}: neither ${describeObject(field.object)} nor ${describeObject(older.object)} has addresses, and the latter comes first by age or name.`,
        related: [older],
      });
    }),
  );
}

function declarationsOf(entry: KubeObject): { address: string; field: Field; protocol: string }[] {
  return hostsOf(entry).flatMap((host) =>
    hostPortsOf(entry).map((port) => ({ ...port, address: `${host}:${port.number}` })),
  );
}

const declarationsIn = derive((snapshot, namespace: string) =>
  groupBy(oldestFirst(snapshot.list(Kind.ServiceEntry, namespace)).flatMap(declarationsOf), ({ address }) => address),
);

/** With the resolution NONE, a connection goes on to the address that was called, whichever entry took it. */
function takesConnectionsOf(snapshot: Snapshot, older: KubeObject, newer: KubeObject): boolean {
  const both = [older, newer];
  return (
    hostsOf(newer).some((host) => !hostsOf(older).includes(host)) &&
    both.some((entry) => (Field.of(entry, 'spec', 'resolution').text() ?? 'NONE') !== 'NONE') &&
    namespacesWithSidecars(snapshot).some((namespace) =>
      both.every((entry) => isExportedTo(snapshot, entry, namespace)),
    )
  );
}
