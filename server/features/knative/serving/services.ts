import { UserError } from '../../../../common/errors.ts';
import { Field, withValueAt } from '../../../../common/field.ts';
import {
  authoredPart,
  describeObject,
  type KubeObject,
  kindIdOf,
  namespaceOf,
  refOf,
} from '../../../../common/object.ts';
import { byBytes } from '../../../../common/text.ts';
import type { Fix } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { isDnsSubdomain } from '../../../model/kube/selector.ts';
import { isGenerated } from '../../../model/provenance.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { networkConfig, routeConfig } from '../config.ts';
import { isObstacle } from '../generation.ts';
import { readIngressSpec } from '../ingress.ts';
import { isLocalHost } from '../names.ts';
import { descendantsOf } from '../ownership.ts';
import { domainClaim } from './domain-mapping.ts';
import { type Revision, revisionsIn } from './revisions.ts';
import { addressesOf } from './route.ts';
import { trafficFaults } from './traffic.ts';

export interface ServiceUrl {
  readonly tag: string | undefined;
  readonly url: string;
  readonly isPublic: boolean;
}

export interface TrafficEdit {
  /** Absent for the latest Revision. */
  readonly revisionName?: string | undefined;
  readonly tag?: string | undefined;
  readonly percent: number;
}

export function listServices(snapshot: Snapshot, namespace?: string, text = ''): KubeObject[] {
  return snapshot
    .list(Kind.KnativeService, namespace)
    .filter(({ metadata }) => metadata.name.includes(text.toLowerCase()));
}

/** The newest first. */
export function revisionsOf(snapshot: Snapshot, service: KubeObject): Revision[] {
  const ageOf = ({ object, assumed }: Revision): string => (assumed ? '~' : (object.metadata.creationTimestamp ?? ''));
  return revisionsIn(snapshot, namespaceOf(service))
    .filter((revision) => revision.service === service.metadata.name)
    .sort((a, b) => byBytes(ageOf(b), ageOf(a)) || byBytes(b.name, a.name));
}

/** One for the Service and one for each tag: from Knative's configuration, or from the status where that is unreadable. */
export function urlsOf(snapshot: Snapshot, service: KubeObject): ServiceUrl[] {
  const config = routeConfig(snapshot);
  if (isObstacle(config)) {
    const status = Field.of(service, 'status');
    return [status, ...status.at('traffic').items()].flatMap((field) => {
      const url = field.at('url').text();
      return url ? [{ tag: field.at('tag').text(), url, isPublic: !isLocalHost(url) }] : [];
    });
  }
  return addressesOf(snapshot, service, config).map(({ tag, localHost, publicHost }) => ({
    tag,
    url: urlOf(snapshot, service, publicHost ?? localHost),
    isPublic: publicHost !== undefined,
  }));
}

export function urlOf(snapshot: Snapshot, owner: KubeObject, host: string): string {
  const ingresses = descendantsOf(snapshot, owner).filter((object) => kindIdOf(object) === Kind.KnativeIngress);
  const hasCertificate = ingresses.some((one) => readIngressSpec(one).tls.some(({ hosts }) => hosts.includes(host)));
  return `${hasCertificate ? 'https' : 'http'}://${host}`;
}

export function domainMappingsOf(snapshot: Snapshot, service: KubeObject): KubeObject[] {
  return snapshot
    .list(Kind.DomainMapping, namespaceOf(service))
    .filter((mapping) => Field.of(mapping, 'spec', 'ref', 'name').text() === service.metadata.name);
}

/** The Service with another traffic split. Fields that a target does not need are written only where they were before. */
export function trafficChange(service: KubeObject, targets: readonly TrafficEdit[]): Fix {
  const written = Field.of(service, 'spec', 'traffic').items();
  const traffic = targets.map(({ revisionName, tag, percent }) => {
    const same = written.find(
      (one) =>
        (one.at('revisionName').text() || '') === (revisionName || '') && (one.at('tag').text() || '') === (tag || ''),
    );
    if (same) return { ...same.record(), ...((percent > 0 || same.at('percent').exists) && { percent }) };
    return { ...(revisionName ? { revisionName } : { latestRevision: true }), percent, ...(tag && { tag }) };
  });
  const edited = withValueAt(authoredPart(service), ['spec', 'traffic'], traffic);
  const [fault] = trafficFaults(edited);
  if (fault) throw new UserError('BAD_INPUT', `Knative would refuse this split: ${fault.reason}.${fault.hint ?? ''}`);
  const description = `Sets spec.traffic of ${describeObject(service)}.`;
  return { title: 'Change the traffic split', description, objects: [edited], deletions: [] };
}

/** A DomainMapping to the Service, with its claim unless there is one or Knative would make it. */
export function domainBinding(snapshot: Snapshot, service: KubeObject, typed: string, secretName?: string): Fix {
  const [namespace, domain] = [namespaceOf(service), typed.trim().toLowerCase()];
  const fault = bindingFault(snapshot, namespace, domain, secretName);
  if (fault) throw new UserError('BAD_INPUT', fault);
  const mapping = {
    apiVersion: 'serving.knative.dev/v1beta1',
    kind: 'DomainMapping',
    metadata: { name: domain, namespace },
    spec: {
      ref: { apiVersion: service.apiVersion, kind: service.kind, name: service.metadata.name },
      ...(secretName && { tls: { secretName } }),
    },
  };
  const config = networkConfig(snapshot);
  const isAutomatic = !isObstacle(config) && config.autocreateClaims;
  const needsClaim = !isAutomatic && !snapshot.get(Kind.ClusterDomainClaim, undefined, domain);
  return {
    title: `Bind ${domain}`,
    description: `Creates a DomainMapping${needsClaim ? ' and its ClusterDomainClaim' : ''}.`,
    objects: needsClaim ? [domainClaim(domain, namespace), mapping] : [mapping],
    deletions: [],
  };
}

/** A stored claim stays, as it reserves the domain for the namespace and may have been granted by someone else. */
export function domainUnbinding(snapshot: Snapshot, service: KubeObject, domain: string): Fix {
  const mapping = domainMappingsOf(snapshot, service).find(({ metadata }) => metadata.name === domain);
  if (!mapping) throw new UserError('NOT_FOUND', `${domain} is not bound to ${describeObject(service)}.`);
  const claim = snapshot.get(Kind.ClusterDomainClaim, undefined, domain);
  const isDrafted = claim && !isGenerated(claim) && !snapshot.findBeforeDraft(refOf(claim));
  return {
    title: `Unbind ${domain}`,
    description: `Deletes its DomainMapping${isDrafted ? ' and its ClusterDomainClaim' : ''}.`,
    objects: [],
    deletions: (isDrafted ? [mapping, claim] : [mapping]).map(refOf),
  };
}

function bindingFault(snapshot: Snapshot, namespace: string, domain: string, secretName?: string): string | undefined {
  if (!isDnsSubdomain(domain) || !domain.includes('.') || domain.endsWith('.cluster.local')) {
    return `"${domain}" is not a public domain name, such as www.example.com.`;
  }
  if (secretName && !isDnsSubdomain(secretName)) return `"${secretName}" is not the name of a Secret.`;
  const bound = snapshot.get(Kind.DomainMapping, namespace, domain);
  if (bound) return `${domain} is already bound to ${Field.of(bound, 'spec', 'ref', 'name').text()}.`;
  const claim = snapshot.get(Kind.ClusterDomainClaim, undefined, domain);
  const holder = claim && Field.of(claim, 'spec', 'namespace').text();
  return claim && holder !== namespace ? `${domain} is claimed by the namespace ${holder}.` : undefined;
}
