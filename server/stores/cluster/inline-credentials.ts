// Some routes and policies hold credentials in their own fields. No analysis needs those, so they are not kept.

import { isRecord, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { ROUTE } from '../../features/routes/apis/openshift/route.ts';
import { MIDDLEWARE_KINDS } from '../../features/routes/apis/traefik/names.ts';
import { FOREIGN_ROUTE_KINDS, POLICY_KINDS } from '../../features/routes/foreign-kinds.ts';

const KINDS: ReadonlySet<KindId> = new Set([...FOREIGN_ROUTE_KINDS, ...POLICY_KINDS, ...MIDDLEWARE_KINDS, ROUTE]);

/** Headers that steer a request or protect a page, and are no secret. */
const PLAIN_HEADER =
  /^(host|x-forwarded-\w+|x-(frame|content-type)-options|x-robots-tag|strict-transport-security|cache-control)$/i;

const NGINX_FIELDS = ['requestHeaders', 'http-snippets', 'server-snippets', 'location-snippets'];
const GLOO_FIELDS = ['headerManipulation', 'transformations', 'stagedTransformations'];

/** By the kind's name: fields, at any depth, for keys, for headers that a proxy adds, and for a plugin's settings. */
const CREDENTIAL_FIELDS: Readonly<Record<string, readonly string[]>> = {
  Route: ['key', 'value'],
  Middleware: ['customRequestHeaders', 'customResponseHeaders', 'plugin'],
  KongPlugin: ['config'],
  KongClusterPlugin: ['config'],
  ApisixRoute: ['config'],
  Mapping: ['add_request_headers', 'add_response_headers'],
  HTTPProxy: ['requestHeadersPolicy'],
  VirtualServer: NGINX_FIELDS,
  VirtualServerRoute: NGINX_FIELDS,
  VirtualService: GLOO_FIELDS,
  RouteTable: GLOO_FIELDS,
  TrafficPolicy: ['users', 'transformation', 'headerModifiers'],
  SecurityPolicy: ['contextExtensions'],
  AuthPolicy: ['plain'],
  CiliumEnvoyConfig: ['inline_string', 'inline_bytes', 'request_headers_to_add'],
  CiliumClusterwideEnvoyConfig: ['inline_string', 'inline_bytes', 'request_headers_to_add'],
  CiliumNetworkPolicy: ['headerMatches'],
  CiliumClusterwideNetworkPolicy: ['headerMatches'],
};

/** Each such value becomes null, so that the names of headers and plugins stay. The same object if it holds none. */
export function withoutCredentials(object: KubeObject): KubeObject {
  if (!KINDS.has(kindIdOf(object))) return object;
  const fields = CREDENTIAL_FIELDS[object.kind] ?? [];
  let isFound = false;
  function blanked(value: unknown, isCredential: boolean): unknown {
    if (Array.isArray(value)) return value.map((item) => blanked(item, isCredential));
    if (isRecord(value)) {
      const entries = Object.entries(value);
      return Object.fromEntries(
        entries.map(([key, it]) => [
          key,
          blanked(it, (isCredential && !PLAIN_HEADER.test(key)) || fields.includes(key)),
        ]),
      );
    }
    if ((!isCredential || value === '') && !`${value}`.includes('PRIVATE KEY-----')) return value;
    isFound = true;
    return null;
  }
  const { metadata, ...body } = object;
  const kept = blanked(body, false) as typeof body;
  if (!isFound) return object;
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([, text]) => !isCopyOfObject(text));
  return { ...object, ...kept, metadata: { ...metadata, annotations: Object.fromEntries(annotations) } };
}

/** Deployment tools keep one in an annotation: as JSON, or as gzip in base64. */
function isCopyOfObject(annotation: string): boolean {
  return /^(\s*\{|H4sI)/.test(annotation);
}
