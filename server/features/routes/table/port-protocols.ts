import type { Field } from '../../../../common/field.ts';

/** The first that fits holds. Names come before numbers, which are only a custom. */
const SIGNS: readonly (readonly [sign: RegExp, protocols: readonly string[]])[] = [
  [/\bgrpcs\b/, ['GRPCS']],
  [/\b(https|tls|ssl|wss|websecure)\b/, ['HTTPS', 'GRPCS']],
  [/\b(grpc|h2c|http2)\b/, ['GRPC']],
  [/\b(fcgi|fastcgi|fpm)\b/, ['FCGI']],
  [/\b(http|web|ws)\b/, ['HTTP']],
  [/^8?443$/, ['HTTPS', 'GRPCS']],
  [/^(80|8080)$/, ['HTTP']],
];

/** What a Service's port evidently serves, in ingress-nginx's words. Of a port that is not in view, only the number tells. */
export function protocolsServedAt(port: Field | number | string | undefined): readonly string[] {
  const words =
    typeof port === 'object' ? ['appProtocol', 'name', 'targetPort', 'port'].map((key) => port.at(key).value) : [port];
  return words.flatMap((word) => SIGNS.filter(([sign]) => sign.test(`${word}`.toLowerCase())))[0]?.[1] ?? [];
}
