import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject, Labels } from '../../../common/object.ts';
import { CLASS_ANNOTATION } from './names.ts';

export interface IngressSplit {
  readonly field: Field;
  readonly serviceNamespace: string;
  readonly serviceName: string;
  readonly servicePort: number | string;
  readonly percent: number;
  readonly appendHeaders: Labels;
}

export interface IngressPath {
  readonly field: Field;
  readonly path: string;
  readonly rewriteHost: string;
  /** The exact value that each header must have. */
  readonly headers: Labels;
  readonly splits: readonly IngressSplit[];
  readonly appendHeaders: Labels;
}

export interface IngressRule {
  readonly field: Field;
  readonly hosts: readonly string[];
  readonly visibility: string;
  readonly paths: readonly IngressPath[];
}

export interface IngressTls {
  readonly field: Field;
  readonly hosts: readonly string[];
  readonly secretName: string;
  readonly secretNamespace: string;
}

export interface IngressSpec {
  readonly tls: readonly IngressTls[];
  readonly rules: readonly IngressRule[];
  readonly httpOption: string;
}

/** A Knative Ingress as its controller sees it: defaults applied, and Go's zero value for whatever is missing. */
export const readIngressSpec = perObject((ingress: KubeObject): IngressSpec => {
  const spec = Field.of(ingress, 'spec');
  return {
    tls: spec
      .at('tls')
      .items()
      .map((field) => ({
        field,
        hosts: field.at('hosts').texts(),
        secretName: field.at('secretName').text() ?? '',
        secretNamespace: field.at('secretNamespace').text() ?? '',
      })),
    rules: spec
      .at('rules')
      .items()
      .map((field) => ({
        field,
        hosts: field.at('hosts').texts(),
        visibility: field.at('visibility').text() || 'ExternalIP',
        paths: field.at('http', 'paths').items().map(readPath),
      })),
    httpOption: spec.at('httpOption').text() ?? '',
  };
});

export function ingressClassOf(ingress: KubeObject): string | undefined {
  return ingress.metadata.annotations?.[CLASS_ANNOTATION] || undefined;
}

/** Undefined for a port given by name. */
export function portNumberOf({ servicePort }: IngressSplit): number | undefined {
  return /^\d+$/.test(String(servicePort)) ? Number(servicePort) : undefined;
}

function readPath(field: Field): IngressPath {
  const splits = field.at('splits').items();
  const headers = field.at('headers').entries();
  return {
    field,
    path: field.at('path').text() ?? '',
    rewriteHost: field.at('rewriteHost').text() ?? '',
    headers: Object.fromEntries(headers.map(([name, match]) => [name, match.at('exact').text() ?? ''])),
    splits: splits.map((split) => ({
      field: split,
      serviceNamespace: split.at('serviceNamespace').text() ?? '',
      serviceName: split.at('serviceName').text() ?? '',
      servicePort: split.at('servicePort').number() ?? split.at('servicePort').text() ?? 0,
      percent: split.at('percent').number() || (splits.length === 1 ? 100 : 0),
      appendHeaders: split.at('appendHeaders').textMap(),
    })),
    appendHeaders: field.at('appendHeaders').textMap(),
  };
}

export function pathsOf(ingress: KubeObject): IngressPath[] {
  return readIngressSpec(ingress).rules.flatMap(({ paths }) => paths);
}
