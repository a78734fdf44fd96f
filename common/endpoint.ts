import type { KubeObject } from './object.ts';
/** A Pod, unless `kind` names a workload; or an address. */
export interface Endpoint {
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
  readonly kind?: string | undefined;
  readonly ip?: string | undefined;
}

/** `NAMESPACE/[KIND/]NAME`, or what looks like an address. Whether it is one is checked where it is looked up. */
export function readEndpoint(text: string): Endpoint | undefined {
  if (/^(\d+\.[\d.]*|[\da-f]*:[\da-f:.]*)$/i.test(text)) return { ip: text };
  const [namespace, second, third, extra] = text.split('/');
  if (!namespace || !second || third === '' || extra !== undefined) return undefined;
  return third ? { namespace, kind: second, name: third } : { namespace, name: second };
}

export function describeEndpoint({
  ip,
  namespace,
  kind,
  name,
}: { [Key in keyof Endpoint]?: string | null | undefined }): string {
  return ip ?? [namespace, kind, name].filter(Boolean).join('/');
}

export function endpointOf({ kind, metadata: { namespace, name } }: KubeObject): Endpoint {
  return { namespace, ...(kind !== 'Pod' && { kind }), name };
}
