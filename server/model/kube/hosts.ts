import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../common/object.ts';

export interface ServiceName {
  readonly namespace: string;
  readonly name: string;
}

export const SERVICE_SUFFIX = '.svc.cluster.local';

/** Every name that covers a host, most specific first: `a.b.c`, `*.b.c`, `*.c`, `*`. The host may be a wildcard. */
export function patternsCovering(host: string): string[] {
  const wildcards = [];
  for (let dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) wildcards.push(`*${host.slice(dot)}`);
  wildcards.push('*');
  return wildcards[0] === host ? wildcards : [host, ...wildcards];
}

export function isWildcard(host: string): boolean {
  return host.startsWith('*');
}

/** A wildcard stands for one or more labels, so it never covers the bare domain. */
export function covers(pattern: string, host: string): boolean {
  return pattern === host || pattern === '*' || (pattern.startsWith('*.') && host.endsWith(pattern.slice(1)));
}

export function overlap(a: string, b: string): boolean {
  return covers(a, b) || covers(b, a);
}

/** Lower is more specific. Only meaningful among names that cover one host. */
export function breadth(pattern: string): number {
  return isWildcard(pattern) ? 1000 - pattern.length : 0;
}

/** The most specific of the patterns that cover a host. */
export function bestPattern(patterns: readonly string[], host: string): string | undefined {
  return patterns.filter((pattern) => covers(pattern, host)).sort((a, b) => breadth(a) - breadth(b))[0];
}

export function narrower(a: string, b: string): string {
  return breadth(a) <= breadth(b) ? a : b;
}

export function serviceHost({ namespace, name }: ServiceName): string {
  return `${name}.${namespace}${SERVICE_SUFFIX}`;
}

/** The Service that a full cluster name stands for. */
export function serviceNamedBy(host: string): ServiceName | undefined {
  if (!host.endsWith(SERVICE_SUFFIX) || isWildcard(host)) return undefined;
  const [name, namespace, ...rest] = host.slice(0, -SERVICE_SUFFIX.length).split('.');
  return name && namespace && rest.length === 0 ? { namespace, name } : undefined;
}

/** The Service that a pod would reach under this name, which may be `name.namespace` or `name.namespace.svc` too. */
export function serviceReachedAs(host: string): ServiceName | undefined {
  return serviceNamedBy(host) ?? serviceNamedBy(`${host}.cluster.local`) ?? serviceNamedBy(host + SERVICE_SUFFIX);
}

/** As Istio reads a host: only a name with no dot is short for a Service. */
export function qualifyHost(host: string, namespace: string): string {
  const name = host.toLowerCase();
  return name === '*' || name.includes('.') ? name : serviceHost({ namespace, name });
}

/** The hosts of a VirtualService or ServiceEntry, with short names expanded. */
export const hostsOf = perObject((object: KubeObject): readonly string[] =>
  Field.of(object, 'spec', 'hosts')
    .texts()
    .map((host) => qualifyHost(host, namespaceOf(object))),
);

export function hostOfService(service: KubeObject): string {
  return serviceHost({ namespace: namespaceOf(service), name: service.metadata.name });
}
