import type { Field } from '../../../../common/field.ts';
import {
  distinct,
  integer,
  isSet,
  list,
  needs,
  needsAny,
  oneOf,
  type Refusal,
  type Rule,
  record,
  refuseIf,
  text,
} from '../../mesh/admission-rules.ts';
import { connectionPool } from './destination-rule.ts';
import { serverTls } from './gateway.ts';
import { bind, destination, isLabel, listedHostFault, protocol, selectorLabels } from './names.ts';

const LOCAL_ENDPOINT = /^((127\.0\.0\.1|0\.0\.0\.0|\[::1?\])?:\d+|unix:\/\/.+|)$/;

const listener = {
  port: record({ number: integer(0, 65535), protocol }),
  bind,
  captureMode: oneOf('DEFAULT', 'IPTABLES', 'NONE'),
};

const ingress = record(
  {
    ...listener,
    defaultEndpoint: text(
      (endpoint) =>
        !LOCAL_ENDPOINT.test(endpoint) && 'is no port on 127.0.0.1, 0.0.0.0, [::1] or [::], and no unix:// path',
      (endpoint) => endpoint.replace('localhost', '127.0.0.1'),
    ),
    tls: serverTls,
    connectionPool,
  },
  needs('port'),
  (field) => {
    const credential = field.at('tls', 'credentialName');
    return refuseIf(isSet(credential), credential, 'is not taken by a sidecar, which needs files');
  },
);

export const sidecar: Rule = record({
  spec: record(
    {
      workloadSelector: record({ labels: selectorLabels }),
      ingress: list(ingress, distinct('port', 'number')),
      egress: list(
        record({ ...listener, hosts: list(text(egressHostFault, (name) => `*/${name}`)) }, needs('hosts')),
        distinct('port', 'number'),
        catchAllIsLast,
      ),
      inboundConnectionPool: connectionPool,
      outboundTrafficPolicy: record({ mode: oneOf('REGISTRY_ONLY', 'ALLOW_ANY'), egressProxy: destination }),
    },
    needsAny('egress', 'ingress', 'outboundTrafficPolicy', 'inboundConnectionPool'),
  ),
});

function egressHostFault(written: string): string | undefined {
  const [scope = '', name, ...rest] = written.split('/');
  const namespace = scope.replace(/^~/, '');
  const isScope = scope === '~' || namespace === '.' || namespace === '*' || isLabel(namespace);
  return isScope && name !== undefined && rest.length === 0 ? listedHostFault(name) : 'is not NAMESPACE/HOST';
}

function catchAllIsLast(egress: Field): Refusal[] {
  const listeners = egress.items();
  const [general, another] = listeners.filter((it) => !it.at('port').exists);
  const cure = another ? undefined : [...listeners.filter((it) => it !== general), general].map((it) => it?.value);
  return refuseIf(
    general && general !== listeners.at(-1),
    egress,
    'has a listener with no port that is not the last',
    cure,
  );
}
