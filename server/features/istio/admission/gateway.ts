import type { Field } from '../../../../common/field.ts';
import {
  anyText,
  atMostOne,
  distinct,
  flag,
  integer,
  isSet,
  labels,
  list,
  needs,
  oneOf,
  type Refusal,
  type Rule,
  record,
  refuseIf,
  setAmong,
  text,
} from '../../mesh/admission-rules.ts';
import {
  bareHost,
  bind,
  HTTP_PROTOCOLS,
  isLabel,
  label,
  listedHostFault,
  PROTOCOLS,
  protocol,
  TLS_PROTOCOLS,
} from './names.ts';

const ENDING_MODES = ['SIMPLE', 'MUTUAL', 'OPTIONAL_MUTUAL'];
const FILES = ['serverCertificate', 'privateKey', 'caCertificates'];
const CREDENTIALS = ['credentialName', 'credentialNames'];

const version = oneOf('TLS_AUTO', 'TLSV1_0', 'TLSV1_1', 'TLSV1_2', 'TLSV1_3');

export const serverTls = record(
  {
    mode: oneOf('PASSTHROUGH', 'AUTO_PASSTHROUGH', 'ISTIO_MUTUAL', ...ENDING_MODES),
    httpsRedirect: flag,
    credentialName: anyText,
    credentialNames: list(anyText, (field) => refuseIf(field.items().length > 2, field, 'takes at most two names')),
    minProtocolVersion: version,
    maxProtocolVersion: version,
  },
  atMostOne(...CREDENTIALS, 'tlsCertificates'),
  certificateFitsMode,
);

const server = record(
  {
    port: record(
      {
        name: anyText,
        number: integer(0, 65535),
        protocol,
        targetPort: (field) => refuseIf(field.value, field, 'belongs on the gateway’s Service, and not here'),
      },
      needs('number', 'protocol', 'name'),
    ),
    bind,
    hosts: list(text(serverHostFault, bareHost)),
    tls: serverTls,
  },
  needs('port', 'hosts'),
  tlsFitsProtocol,
  (field) => {
    const number = field.at('port', 'number');
    return refuseIf(number.value === 0 && !field.at('bind').text()?.startsWith('unix:'), number, 'may not be 0');
  },
);

export const gateway: Rule = record({
  metadata: record({ name: label }),
  spec: record({ selector: labels, servers: list(server, distinct('port', 'name')) }, needs('servers')),
});

function serverHostFault(written: string): string | undefined {
  const slash = written.indexOf('/');
  const scope = slash < 0 ? '*' : written.slice(0, slash);
  const isScope = scope === '*' || scope === '.' || isLabel(scope);
  return isScope ? listedHostFault(written.slice(slash + 1)) : 'does not start with a namespace';
}

function tlsFitsProtocol(field: Field): Refusal[] {
  const [tls, name = ''] = [field.at('tls'), field.at('port', 'protocol').text()?.toUpperCase()];
  if (TLS_PROTOCOLS.includes(name)) return refuseIf(!tls.exists, tls, `is required for ${name}`);
  if (!HTTP_PROTOCOLS.includes(name)) {
    return refuseIf(tls.exists && PROTOCOLS.includes(name), tls, `is not taken by a ${name} server`);
  }
  const endsTls = [...ENDING_MODES, 'ISTIO_MUTUAL'].includes(tls.at('mode').text() ?? '');
  const reason = `sets up TLS on a plain ${name} server, which takes only httpsRedirect`;
  return refuseIf(endsTls || setAmong(tls, ...FILES).length > 0, tls, reason);
}

function certificateFitsMode(tls: Field): Refusal[] {
  const mode = tls.at('mode').text() ?? '';
  if (mode === 'ISTIO_MUTUAL') {
    return setAmong(tls, ...FILES, ...CREDENTIALS, 'tlsCertificates').flatMap((key) =>
      refuseIf(true, tls.at(key), 'is not taken with ISTIO_MUTUAL, which uses Istio’s own certificates'),
    );
  }
  if (!ENDING_MODES.includes(mode) || isSet(tls.at('tlsCertificates'))) return [];
  const files = setAmong(tls, 'serverCertificate', 'privateKey');
  if (setAmong(tls, ...CREDENTIALS).length > 0)
    return refuseIf(files.length > 0, tls, 'has both a credential and files');
  const lacksAuthority = mode !== 'SIMPLE' && setAmong(tls, 'caCertificates', 'caCertCredentialName').length === 0;
  return files.length < 2
    ? refuseIf(true, tls, `needs a credentialName, or a serverCertificate and a privateKey, for ${mode}`)
    : refuseIf(lacksAuthority, tls.at('caCertificates'), `is required for ${mode}`);
}
