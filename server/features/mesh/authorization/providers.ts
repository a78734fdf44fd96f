import { valueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import { hostsOf, type ServiceName, serviceNamedBy } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { isAbsent } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../dns/cluster-domain.ts';
import { meshConfigOf } from '../config.ts';

/** The service that a CUSTOM policy asks. */
export interface Provider {
  readonly name: string;
  readonly isGrpc: boolean;
  /** The headers that it may set when it says yes. */
  readonly sets: readonly string[] | 'ANY';
  readonly service?: KubeObject | undefined;
  readonly port?: number | undefined;
  /** Why it cannot be asked, as a clause. Its policy then refuses whatever it matches. */
  readonly fault?: string | undefined;
  /** Whether its requests pass when it does not answer. */
  readonly failsOpen?: boolean;
  /** Set where it fails open and cannot be reached, so that it is as good as absent. */
  readonly isSkipped?: boolean;
  readonly assumption?: string | undefined;
}

export function providerNamed(snapshot: Snapshot, name: string): Provider {
  const unseen: Provider = { name, isGrpc: true, sets: 'ANY' };
  if (!meshConfigOf(snapshot).object || hasPlaceholder(name))
    return { ...unseen, assumption: `The mesh's settings, which are not in view, define the provider ${name}.` };
  const entries = entriesIn(snapshot);
  const entry = entries.find((it) => it.name === name);
  if (!entry) {
    const hint = didYouMean(
      name,
      entries.map((it) => it.name),
    );
    return { ...unseen, fault: `the mesh's settings have no provider ${name}${hint && ` (${hint.trim()})`}` };
  }
  const { host, ...provider } = entry;
  if (!/^[a-z\d-]+$/.test(name))
    return { ...provider, fault: `the name ${name} has more than lower-case letters, digits and hyphens` };
  const at = serviceAt(snapshot, host);
  const service = at && snapshot.get(Kind.Service, at.namespace, at.name);
  if (service || snapshot.list(Kind.ServiceEntry).some((it) => hostsOf(it).includes(host)))
    return { ...provider, service };
  // In a cluster everything is in view. A folder may keep the provider's namespace elsewhere.
  const holdsNamespace = (namespace: string): boolean =>
    snapshot.list(Kind.Service, namespace).length > 0 ||
    snapshot.beforeDraft().list(Kind.Service, namespace).length > 0 ||
    meshConfigOf(snapshot).object?.metadata.uid !== undefined;
  const mayExist = at
    ? !holdsNamespace(at.namespace) || !isAbsent(snapshot, Kind.Service, at.namespace, at.name)
    : hasPlaceholder(host);
  return mayExist
    ? { ...provider, assumption: `${host}, the Service of the provider ${name}, exists.` }
    : { ...provider, fault: `the provider ${name} is at ${host}, which is not the full name of a Service` };
}

/** Where the providers of the mesh's settings run. */
export function providerServices(snapshot: Snapshot): ServiceName[] {
  return entriesIn(snapshot).flatMap(({ host }) => serviceAt(snapshot, host) ?? []);
}

function serviceAt(snapshot: Snapshot, host: string): ServiceName | undefined {
  return serviceNamedBy(inUsualDomain(snapshot, host));
}

function entriesIn(snapshot: Snapshot): (Provider & { readonly host: string })[] {
  return meshConfigOf(snapshot).extensionProviders.flatMap((entry) => {
    const grpc = valueAt(entry, ['envoyExtAuthzGrpc']);
    const settings = grpc ?? valueAt(entry, ['envoyExtAuthzHttp']);
    if (!settings) return [];
    const headers = [valueAt(settings, ['headersToUpstreamOnAllow']) ?? []].flat().map((it) => `${it}`.toLowerCase());
    return {
      name: `${valueAt(entry, ['name'])}`,
      isGrpc: !!grpc,
      sets: grpc ? 'ANY' : headers,
      failsOpen: valueAt(settings, ['failOpen']) === true,
      host: `${valueAt(settings, ['service']) ?? ''}`.replace(/^[^/]*\//, ''),
      port: Number(valueAt(settings, ['port'])) || undefined,
    };
  });
}
