import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { namespaceOf } from '../../../../../common/object.ts';

export const MESH = 'mesh';
export const ISTIO_ROOT_NAMESPACE = 'istio-system';

/** `namespace/name` or `mesh`, from any of the spellings that Istio takes. */
export function qualifyGateway(name: string, namespace: string): string {
  if (name === MESH) return name;
  if (name.startsWith('./')) return `${namespace}${name.slice(1)}`;
  if (name.includes('/')) return name;
  const [short, written = namespace] = name.split('.');
  return `${written}/${short}`;
}

export function gatewaysIn(list: Field): string[] {
  return list.texts().map((name) => qualifyGateway(name, namespaceOf(list.object)));
}

/** What a VirtualService is bound to. */
export const boundGateways = perObject((virtualService: KubeObject): readonly string[] => {
  const named = gatewaysIn(Field.of(virtualService, 'spec', 'gateways'));
  return named.length > 0 ? named : [MESH];
});

/** One of a server's hosts, and the only namespace that may bind to it, if any. */
export interface ServerHost {
  readonly host: string;
  readonly namespace: string | undefined;
}

export function serverHosts(server: Field): ServerHost[] {
  return server
    .at('hosts')
    .texts()
    .map((text) => {
      const slash = text.indexOf('/');
      const scope = slash < 0 ? '*' : text.slice(0, slash);
      const namespace = scope === '.' ? namespaceOf(server.object) : scope;
      return { host: text.slice(slash + 1).toLowerCase(), namespace: namespace === '*' ? undefined : namespace };
    });
}
