// What an `http` rule does besides choosing a destination.
import {
  anyText,
  atMostOne,
  count,
  duration,
  flag,
  integer,
  isUnrendered,
  list,
  needs,
  needsAny,
  oneOf,
  percentage,
  type Rule,
  record,
  refuseIf,
  setAmong,
  text,
} from '../../mesh/admission-rules.ts';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'CONNECT', 'OPTIONS', 'TRACE'];

const RETRY_CONDITIONS = [
  '5xx',
  'gateway-error',
  'reset',
  'reset-before-request',
  'connect-failure',
  'retriable-4xx',
  'refused-stream',
  'retriable-status-codes',
  'retriable-headers',
  'envoy-ratelimited',
  'http3-post-connect-failure',
  'cancelled',
  'deadline-exceeded',
  'internal',
  'resource-exhausted',
  'unavailable',
];

/** Those that IANA has registered. */
const STATUS_CODE = /^(10[0-3]|20[0-8]|226|30[0-578]|40\d|41[0-8]|42[1-689]|431|451|50[0-8]|51[01])$/;

const status = integer(200, 600);

export const share = record({ value: percentage });

export const stringMatch = record(
  { exact: anyText, prefix: anyText, regex: anyText },
  atMostOne('exact', 'prefix', 'regex'),
);

export const filledStringMatch: Rule = (field) => [
  ...stringMatch(field),
  ...refuseIf(field.at('prefix').value === '', field, 'has an empty prefix', {}),
];

export const redirect = record(
  {
    uri: anyText,
    authority: anyText,
    port: integer(0, 65535),
    derivePort: oneOf('FROM_PROTOCOL_DEFAULT', 'FROM_REQUEST_PORT'),
    scheme: text(
      (name) => !/^(https?)?$/.test(name) && 'is neither http nor https',
      (name) => name.toLowerCase(),
    ),
    redirectCode: (field) => (field.value === 0 ? [] : integer(300, 399)(field)),
  },
  needsAny('uri', 'prefixRewrite', 'authority', 'scheme', 'port', 'derivePort'),
  atMostOne('uri', 'prefixRewrite'),
  atMostOne('port', 'derivePort'),
);

export const rewrite = record(
  { uri: anyText, authority: anyText, uriRegexRewrite: record({ match: anyText, rewrite: anyText }) },
  needsAny('uri', 'uriRegexRewrite', 'authority'),
  atMostOne('uri', 'uriRegexRewrite'),
);

export const directResponse = record(
  { status, body: record({ string: anyText, bytes: anyText }, atMostOne('string', 'bytes')) },
  needs('status'),
);

export const fault = record(
  {
    abort: record({ httpStatus: status, percentage: share }, atMostOne('httpStatus', 'grpcStatus', 'http2Error')),
    delay: record({ fixedDelay: duration, percentage: share }, atMostOne('fixedDelay', 'exponentialDelay')),
  },
  needsAny('abort', 'delay'),
);

export const retries = record(
  {
    attempts: count,
    perTryTimeout: duration,
    backoff: duration,
    retryOn: text(retryOnFault, (conditions) => conditions.replace(/\s/g, '')),
  },
  (field) => {
    const [setting] = setAmong(field, 'perTryTimeout', 'retryOn');
    return refuseIf(setting && !field.at('attempts').value, field, `has ${setting}, and no attempts`);
  },
);

export const corsPolicy = record({
  allowOrigins: list(filledStringMatch),
  allowMethods: list(
    text(
      (name) => name !== '*' && !METHODS.includes(name) && 'is no standard method in capitals',
      (name) => name.toUpperCase(),
    ),
  ),
  allowHeaders: list(anyText),
  exposeHeaders: list(anyText),
  allowCredentials: flag,
  maxAge: duration,
  unmatchedPreflights: oneOf('UNSPECIFIED', 'FORWARD', 'IGNORE'),
});

function retryOnFault(conditions: string): string | undefined {
  const unknown = (conditions ? conditions.split(',') : []).find(
    (item) => !RETRY_CONDITIONS.includes(item) && !STATUS_CODE.test(item) && !isUnrendered(item),
  );
  if (unknown === undefined) return undefined;
  return `has the unknown condition "${unknown}"${unknown.trim() === unknown ? '' : ': spaces count'}`;
}
