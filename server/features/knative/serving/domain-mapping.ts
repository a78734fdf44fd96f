import { Field } from '../../../../common/field.ts';
import { describeRef, type KindId, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import { childOf } from '../../../model/children.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { httpOptionFor, ingressClassFor, networkConfig } from '../config.ts';
import {
  type Generation,
  generates,
  inheritedAnnotations,
  isObstacle,
  type Obstacle,
  stoppedBy,
  unreadable,
} from '../generation.ts';
import { CLASS_ANNOTATION, childName, Header, localHostOf, NETWORKING_API_VERSION } from '../names.ts';
import { issuedTls } from './route.ts';

const TARGET_KINDS: readonly KindId[] = [Kind.KnativeService, Kind.KnativeRoute, Kind.Service];

export function generateMappingIngress(snapshot: Snapshot, mapping: KubeObject): Generation {
  const obstacles = [claimObstacle(snapshot, mapping), targetObstacle(snapshot, mapping)].filter((one) => !!one);
  if (obstacles.length > 0) return stoppedBy(...obstacles);
  const config = networkConfig(snapshot);
  if (isObstacle(config)) return stoppedBy(config);
  const httpOption = httpOptionFor(mapping, config);
  if (isObstacle(httpOption)) return stoppedBy(httpOption);

  const [namespace, domain] = [namespaceOf(mapping), mapping.metadata.name];
  const name = childName(domain, '');
  const target = Field.of(mapping, 'spec', 'ref', 'name').text() ?? '';
  const secretName = Field.of(mapping, 'spec', 'tls', 'secretName').text();
  const split = {
    serviceNamespace: namespace,
    serviceName: target,
    servicePort: 80,
    percent: 100,
    appendHeaders: { [Header.originalHost]: domain },
  };
  const paths = [{ rewriteHost: localHostOf(target, namespace), splits: [split] }];
  return generates([
    childOf(mapping, {
      apiVersion: NETWORKING_API_VERSION,
      kind: 'Ingress',
      name,
      labels: mapping.metadata.labels ?? {},
      annotations: { ...inheritedAnnotations(mapping), [CLASS_ANNOTATION]: ingressClassFor(mapping, config) },
      spec: {
        ...(secretName
          ? { tls: [{ hosts: [domain], secretName, secretNamespace: namespace }] }
          : issuedTls(snapshot, mapping, name, config)),
        rules: [{ hosts: [domain], visibility: 'ExternalIP', http: { paths } }],
        ...httpOption,
      },
      originOf: (path) => (path.includes('paths') ? ['spec', 'ref'] : ['metadata', 'name']),
    }),
  ]);
}

export function domainClaim(domain: string, namespace: string): KubeObject {
  return {
    apiVersion: NETWORKING_API_VERSION,
    kind: 'ClusterDomainClaim',
    metadata: { name: domain },
    spec: { namespace },
  };
}

function claimObstacle(snapshot: Snapshot, mapping: KubeObject): Obstacle | undefined {
  const domain = mapping.metadata.name;
  const unclaimed = { type: 'NOT_CLAIMED', origin: Field.of(mapping, 'metadata', 'name'), subject: domain } as const;
  const claim = snapshot.get(Kind.ClusterDomainClaim, undefined, domain);
  if (claim) {
    const holder = Field.of(claim, 'spec', 'namespace').text();
    if (holder === namespaceOf(mapping)) return undefined;
    return { ...unclaimed, reason: `the ClusterDomainClaim gives ${domain} to the namespace ${holder ?? '""'}` };
  }
  if (!snapshot.lacks(Kind.ClusterDomainClaim, undefined, domain)) {
    return unreadable(snapshot, Kind.ClusterDomainClaim, undefined);
  }
  const config = networkConfig(snapshot);
  if (isObstacle(config)) return config;
  if (config.autocreateClaims) return undefined;
  return { ...unclaimed, reason: `${domain} has no ClusterDomainClaim, and Knative is not set to create claims` };
}

function targetObstacle(snapshot: Snapshot, mapping: KubeObject): Obstacle | undefined {
  const origin = Field.of(mapping, 'spec', 'ref');
  const namespace = namespaceOf(mapping);
  const [apiVersion = '', kind = '', name = ''] = ['apiVersion', 'kind', 'name'].map((key) => origin.at(key).text());
  const missing = { type: 'NOT_FOUND', origin, subject: name } as const;
  if (!apiVersion || !kind || !name) return { ...missing, reason: 'spec.ref needs an apiVersion, a kind and a name' };
  if ((origin.at('namespace').text() || namespace) !== namespace) {
    return { ...missing, reason: `its target is looked for only in its own namespace, ${namespace}` };
  }
  const kindId = kindIdOf({ apiVersion, kind });
  if (!TARGET_KINDS.includes(kindId)) {
    return { type: 'UNKNOWN', origin, reason: `the address of a ${kind} is not modelled` };
  }
  // A Knative Service makes a Route and a Kubernetes Service of its own name, and a Route makes the latter.
  const makers = TARGET_KINDS.slice(0, TARGET_KINDS.indexOf(kindId) + 1);
  if (makers.some((maker) => snapshot.get(maker, namespace, name))) return undefined;
  if (!snapshot.lacks(kindId, namespace, name)) return unreadable(snapshot, kindId, namespace);
  const hint = didYouMean(
    name,
    snapshot.list(kindId, namespace).map(({ metadata }) => metadata.name),
  );
  return { ...missing, reason: `${describeRef({ apiVersion, kind, namespace, name })} does not exist`, hint };
}
