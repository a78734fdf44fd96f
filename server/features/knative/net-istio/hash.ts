import { createHash } from 'node:crypto';
import type { KubeObject, Labels } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { byBytes } from '../../../../common/text.ts';
import { type IngressPath, type IngressSplit, readIngressSpec } from '../ingress.ts';

/** The K-Network-Hash, by which the prober tells that a gateway has this version of the Ingress. */
export function networkHash(ingress: KubeObject): string {
  const text = specJson(ingress) + namespaceOf(ingress) + ingress.metadata.name;
  return createHash('sha256').update(text).digest('hex');
}

/** The spec as Go's encoding/json writes it. Built as text, since a JavaScript object reorders keys made of digits. */
export function specJson(ingress: KubeObject): string {
  const { tls, rules, httpOption } = readIngressSpec(ingress);
  return struct({
    tls: list(tls, ({ hosts, secretName, secretNamespace }) =>
      struct({ hosts: list(hosts, quote), secretName: text(secretName), secretNamespace: text(secretNamespace) }),
    ),
    rules: list(rules, ({ hosts, visibility, paths }) =>
      struct({
        hosts: list(hosts, quote),
        visibility: text(visibility),
        http: struct({ paths: list(paths, pathJson) }),
      }),
    ),
    httpOption: text(httpOption),
  });
}

function pathJson({ path, rewriteHost, headers, splits, appendHeaders }: IngressPath): string {
  return struct({
    path: text(path),
    rewriteHost: text(rewriteHost),
    headers: map(headers, (exact) => struct({ exact: quote(exact) })),
    splits: list(splits, splitJson),
    appendHeaders: map(appendHeaders, quote),
  });
}

function splitJson({ serviceNamespace, serviceName, servicePort, percent, appendHeaders }: IngressSplit): string {
  return struct({
    serviceNamespace: quote(serviceNamespace),
    serviceName: quote(serviceName),
    servicePort: typeof servicePort === 'string' ? quote(servicePort) : String(servicePort),
    percent: percent ? String(percent) : undefined,
    appendHeaders: map(appendHeaders, quote),
  });
}

// The functions below return `undefined` for an empty value, which Go's `omitempty` leaves out.

function struct(fields: Readonly<Record<string, string | undefined>>): string {
  const present = Object.entries(fields).filter(([, json]) => json !== undefined);
  return `{${present.map(([name, json]) => `"${name}":${json}`).join(',')}}`;
}

function list<Item>(items: readonly Item[], write: (item: Item) => string): string | undefined {
  return items.length > 0 ? `[${items.map(write).join(',')}]` : undefined;
}

function map(values: Labels, write: (value: string) => string): string | undefined {
  const entries = Object.entries(values).sort(([a], [b]) => byBytes(a, b));
  return entries.length > 0
    ? `{${entries.map(([key, value]) => `${quote(key)}:${write(value)}`).join(',')}}`
    : undefined;
}

function text(value: string): string | undefined {
  return value ? quote(value) : undefined;
}

function quote(value: string): string {
  const toEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, toEscape);
}
