import type { Field } from '../../../../common/field.ts';
import { isWildcard } from '../../../model/kube/hosts.ts';
import { parsePrefix } from '../../bgp/address.ts';
import {
  anyText,
  atMostOne,
  distinct,
  isSet,
  isUnrendered,
  labels,
  list,
  mapOf,
  needs,
  oneOf,
  portNumber,
  type Refusal,
  type Rule,
  record,
  refuseIf,
  text,
} from '../../mesh/admission-rules.ts';
import { hostPortsOf } from '../../mesh/ports.ts';
import { bareHost, exportTo, hostFault, isAddress, label, protocol, selectorLabels } from './names.ts';

const port = record(
  {
    number: portNumber,
    targetPort: portNumber,
    name: label,
    protocol: (field) => (isSet(field) ? protocol(field) : []),
  },
  needs('number', 'name'),
);

export const serviceEntry: Rule = record({
  spec: record(
    {
      hosts: list(text((name) => (name === '*' ? 'is too broad for an entry' : hostFault(name)), bareHost)),
      addresses: list(text((name) => !isAddress(name) && !parsePrefix(name) && 'is no address and no CIDR')),
      ports: list(port, distinct('number'), distinct('name')),
      location: oneOf('MESH_EXTERNAL', 'MESH_INTERNAL'),
      resolution: oneOf('NONE', 'STATIC', 'DNS', 'DNS_ROUND_ROBIN', 'DYNAMIC_DNS'),
      endpoints: list(record({ address: anyText, ports: mapOf(portNumber), labels }, needsAddress)),
      workloadSelector: record({ labels: selectorLabels }),
      exportTo: exportTo({ mayBeNobody: true }),
    },
    needs('hosts'),
    atMostOne('endpoints', 'workloadSelector'),
    endpointPortsExist,
    fitsResolution,
  ),
});

/** One on another network is reached through that network's gateway. */
function needsAddress(endpoint: Field): readonly Refusal[] {
  return isSet(endpoint.at('network')) ? [] : needs('address')(endpoint);
}

function endpointPortsExist(spec: Field): Refusal[] {
  const names = spec
    .at('ports')
    .items()
    .map((it) => it.at('name').text());
  return spec
    .at('endpoints')
    .items()
    .flatMap((endpoint) => endpoint.at('ports').entries())
    .flatMap(([name, field]) =>
      refuseIf(
        !names.includes(name) && ![name, ...names].some(isUnrendered),
        field,
        'is not the name of one of the entry’s ports',
      ),
    );
}

function fitsResolution(spec: Field): Refusal[] {
  const resolution = spec.at('resolution').text() ?? 'NONE';
  const [hosts, endpoints] = [spec.at('hosts').items(), spec.at('endpoints')];
  if (resolution === 'NONE') return refuseIf(isSet(endpoints), endpoints, 'needs a resolution other than NONE');
  const each = (fields: readonly Field[], isRefused: (value: string) => boolean, reason: string): Refusal[] =>
    fields.flatMap((field) => refuseIf(isRefused(field.text() ?? ''), field, `is "${field.value}", ${reason}`));
  const tcpPorts = hostPortsOf(spec.object).filter(
    (it) => it.protocol === 'TCP' && !isUnrendered(it.field.at('protocol').text()),
  );
  const noTcp = (reason: string): Refusal[] =>
    tcpPorts.flatMap(({ field }) => refuseIf(true, field, `is a TCP port, ${reason}`));
  const isByDns = resolution === 'DNS' || resolution === 'DNS_ROUND_ROBIN';
  const addresses = endpoints
    .items()
    .map((it) => it.at('address'))
    .filter(isSet);
  if (resolution === 'DYNAMIC_DNS') {
    return [
      ...each(hosts, (it) => !isWildcard(it), 'but DYNAMIC_DNS needs a wildcard'),
      ...noTcp('which DYNAMIC_DNS does not take'),
    ];
  }
  if (!isByDns && resolution !== 'STATIC') return [];
  return [
    ...(hosts.length > 1 ? noTcp('on which several hosts cannot be told apart') : []),
    ...each(hosts, (it) => isByDns && isWildcard(it) && !isSet(endpoints), `which ${resolution} cannot look up`),
    ...each(
      spec.at('addresses').items(),
      (it) => isByDns && /\/(?!(32|128)$)/.test(it),
      'a range, which needs NONE or STATIC',
    ),
    ...each(
      addresses,
      (it) => !isByDns && !isAddress(it) && !it.startsWith('unix://'),
      'a name, which STATIC does not look up',
    ),
    ...refuseIf(
      resolution === 'DNS_ROUND_ROBIN' && addresses.length > 1,
      endpoints,
      'may have only one entry for DNS_ROUND_ROBIN',
    ),
  ];
}
