import { namespaceOf } from '../../../../common/object.ts';
import { parseAddress } from '../../bgp/address.ts';
import {
  anyText,
  count,
  isUnrendered,
  list,
  mapOf,
  needs,
  type Rule,
  record,
  refuseIf,
  text,
} from '../../mesh/admission-rules.ts';

const LABEL = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/i;
const WILDCARD_LABEL = /^\*([a-z\d-]{0,61}[a-z\d])?$/i;

export const HTTP_PROTOCOLS = ['HTTP', 'HTTP2', 'GRPC', 'GRPC-WEB', 'HTTP_PROXY'];
export const TLS_PROTOCOLS = ['HTTPS', 'TLS'];
export const PROTOCOLS = [...HTTP_PROTOCOLS, ...TLS_PROTOCOLS, 'TCP', 'UDP', 'MONGO', 'MYSQL', 'REDIS'];

/** Unlike Kubernetes, Istio takes capitals. */
export function isLabel(name: string): boolean {
  return LABEL.test(name);
}

export function isAddress(name: string): boolean {
  return parseAddress(name) !== undefined;
}

export function hostFault(name: string): string | undefined {
  const parts = name.replace(/\.$/, '').split('.');
  const isWellFormed = parts.every((part, index) => isLabel(part) || (index === 0 && WILDCARD_LABEL.test(part)));
  if (isWellFormed && name.length <= 255 && !/^\d+$/.test(parts.at(-1) ?? '')) return undefined;
  return isAddress(name)
    ? 'is an address and no host name'
    : 'is no host name: it takes no scheme, port, path or underscore';
}

/** The host of what was written as a URL, or with a port. */
export function bareHost(name: string): string {
  return name.replace(/^\w+:\/\//, '').replace(/(:\d+)?\/?$/, '');
}

/** As a Gateway or a Sidecar lists one, after the namespace. */
export function listedHostFault(name: string): string | undefined {
  if (name === '*' || isAddress(name)) return undefined;
  if (!name.includes('.')) return 'is a short name, where a full one is needed';
  return /^\*[^.]/.test(name) ? 'has a wildcard for part of a label' : hostFault(name);
}

export const label = text((name) => !isLabel(name) && 'is not 1 to 63 letters, digits and inner dashes');

export const host = text(hostFault, bareHost);

export const protocol = text((name) => !PROTOCOLS.includes(name.toUpperCase()) && `is none of ${PROTOCOLS.join(', ')}`);

export const bind = text(
  (name) => name !== '' && !isAddress(name) && !/^unix:\/\/[/@]/.test(name) && 'is no address and no unix:// path',
);

export const selectorLabels = mapOf(text((value) => value.includes('*') && 'is a wildcard, and a selector takes none'));

export const destination = record(
  {
    host: text((name) => (name === '*' ? 'names no one host' : hostFault(name)), bareHost),
    subset: (field) => (field.value === '' ? [] : label(field)),
    port: record({ number: count }),
  },
  needs('host'),
);

export function exportTo({ mayBeNobody = false } = {}): Rule {
  return list(anyText, (field) => {
    const names = field.texts().map((name) => (name === '.' ? namespaceOf(field.object) : name));
    return field.items().flatMap((item, index) => {
      const [written, name = ''] = [item.text(), names[index]];
      if (written === undefined || isUnrendered(name)) return [];
      if (names.indexOf(name) < index) return refuseIf(true, item, `repeats ${name}`);
      if (name === '~' && !mayBeNobody) return refuseIf(true, item, 'is "~", which only a ServiceEntry takes');
      return name === '*' || name === '~'
        ? refuseIf(names.length > 1, item, `is "${name}", which must stand alone`)
        : refuseIf(written !== '.' && !isLabel(name), item, `is "${name}", which is no namespace`);
    });
  });
}
