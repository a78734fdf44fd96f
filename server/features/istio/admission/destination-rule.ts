import type { Field } from '../../../../common/field.ts';
import { namespaceOf } from '../../../../common/object.ts';
import {
  anyText,
  atMostOne,
  count,
  distinct,
  duration,
  flag,
  integer,
  isSet,
  labels,
  list,
  mapOf,
  needs,
  needsAny,
  notEmpty,
  oneOf,
  percentage,
  portNumber,
  type Refusal,
  type Rule,
  record,
  refuseIf,
  setAmong,
} from '../../mesh/admission-rules.ts';
import { exportTo, host, label, selectorLabels } from './names.ts';

const FILES = ['clientCertificate', 'privateKey', 'caCertificates'];
const MAX_MAGLEV_TABLE = 5_000_011;

export const connectionPool = record(
  {
    tcp: record({
      maxConnections: count,
      connectTimeout: duration,
      maxConnectionDuration: duration,
      tcpKeepalive: record({ probes: count, time: duration, interval: duration }),
    }),
    http: record({
      http1MaxPendingRequests: count,
      http2MaxRequests: count,
      maxRequestsPerConnection: count,
      maxRetries: count,
      maxConcurrentStreams: count,
      idleTimeout: duration,
      h2UpgradePolicy: oneOf('DEFAULT', 'DO_NOT_UPGRADE', 'UPGRADE'),
    }),
  },
  needsAny('tcp', 'http'),
);

const loadBalancer = record(
  {
    simple: oneOf('UNSPECIFIED', 'LEAST_CONN', 'RANDOM', 'PASSTHROUGH', 'ROUND_ROBIN', 'LEAST_REQUEST'),
    consistentHash: record({ httpCookie: record({}, needs('name')), maglev: record({ tableSize: isPrime }) }),
    localityLbSetting: record(
      { enabled: flag, distribute: list(record({ from: anyText, to: mapOf(count) }, totalsHundred)) },
      atMostOne('distribute', 'failover'),
    ),
    warmupDurationSecs: duration,
    warmup: record({ duration, minimumPercent: percentage }, needs('duration')),
  },
  atMostOne('simple', 'consistentHash', 'backendUtilization'),
);

const settings = {
  connectionPool,
  loadBalancer,
  outlierDetection: record({
    consecutiveErrors: count,
    consecutive5xxErrors: count,
    consecutiveGatewayErrors: count,
    interval: duration,
    baseEjectionTime: duration,
    maxEjectionPercent: percentage,
    minHealthPercent: percentage,
    outlierDetectionHttpErrorCodes: list(integer(100, 599)),
  }),
  tls: record(
    {
      mode: oneOf('DISABLE', 'SIMPLE', 'MUTUAL', 'ISTIO_MUTUAL'),
      credentialName: anyText,
      subjectAltNames: list(anyText),
      insecureSkipVerify: flag,
    },
    certificatesAgree,
  ),
};

const trafficPolicy = record(
  {
    ...settings,
    portLevelSettings: list(
      record({ ...settings, port: record({ number: portNumber }) }, needs('port'), needsAny(...Object.keys(settings))),
    ),
    tunnel: record({ targetPort: portNumber }, needs('targetHost', 'targetPort')),
    proxyProtocol: record({ version: oneOf('V1', 'V2') }),
    retryBudget: record({ percent: percentage }),
  },
  notEmpty,
);

export const destinationRule: Rule = record({
  spec: record(
    {
      host,
      exportTo: exportTo(),
      workloadSelector: record({ matchLabels: selectorLabels }),
      trafficPolicy,
      subsets: list(record({ name: label, labels, trafficPolicy }, needs('name')), distinct('name')),
    },
    needs('host'),
    staysInNamespace,
  ),
});

function staysInNamespace(spec: Field): Refusal[] {
  const field = spec.at('exportTo');
  const leaves = field.texts().some((name) => name !== '.' && name !== namespaceOf(spec.object));
  const reason = 'goes beyond the rule’s namespace, which one with a workloadSelector may not';
  return refuseIf(leaves && spec.at('workloadSelector').exists, field, reason, ['.']);
}

function certificatesAgree(tls: Field): Refusal[] {
  const [mode, hasCredential] = [tls.at('mode').text(), isSet(tls.at('credentialName'))];
  const [file] = setAmong(tls, ...FILES);
  const [verifier] = setAmong(
    tls,
    'caCertificates',
    'subjectAltNames',
    ...(mode === 'SIMPLE' ? ['credentialName'] : []),
  );
  const lacksFiles = setAmong(tls, 'clientCertificate', 'privateKey').length < 2;
  return [
    ...refuseIf(
      mode === 'MUTUAL' && !hasCredential && lacksFiles,
      tls,
      'needs a credentialName, or a clientCertificate and a privateKey, for MUTUAL',
    ),
    ...refuseIf(hasCredential && file, tls, `has both credentialName and ${file}`),
    ...refuseIf(tls.at('insecureSkipVerify').boolean() && verifier, tls, `has both insecureSkipVerify and ${verifier}`),
  ];
}

function totalsHundred(distribution: Field): Refusal[] {
  const weights = distribution
    .at('to')
    .entries()
    .map(([, weight]) => weight.number() ?? Number.NaN);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return refuseIf(
    total !== 100 && !Number.isNaN(total),
    distribution.at('to'),
    `has weights that total ${total}, not 100`,
  );
}

function isPrime(field: Field): readonly Refusal[] {
  const size = field.number() ?? 0;
  if (size <= 0 || size > MAX_MAGLEV_TABLE) return integer(0, MAX_MAGLEV_TABLE)(field);
  const divisors = Array.from({ length: Math.floor(Math.sqrt(size)) - 1 }, (_, index) => index + 2);
  return refuseIf(size === 1 || divisors.some((it) => size % it === 0), field, `is ${size}, and must be a prime`);
}
