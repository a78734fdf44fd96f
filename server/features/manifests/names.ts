import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { describeObject, groupOf, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import type { Finding } from '../../model/findings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isDnsLabel, isDnsSubdomain } from '../../model/kube/selector.ts';
import { isGenerated } from '../../model/provenance.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { report } from './catalogue.ts';
import { isFilledInLater } from './value-types.ts';

interface NameRule {
  readonly allows: (name: string) => boolean;
  /** Goes on from "It". */
  readonly text: string;
}

const ENDS = 'and must start and end with a letter or digit';
const LABEL: NameRule = { allows: isDnsLabel, text: `may have up to 63 lower-case letters, digits and "-", ${ENDS}` };
const PATH_SEGMENT: NameRule = {
  allows: (name) => !/^\.\.?$|[/%]/.test(name),
  text: 'may not be "." or "..", or hold "/" or "%"',
};

function subdomainOf(length: number): NameRule {
  return {
    allows: (name) => name.length <= length && isDnsSubdomain(name),
    text: `may have up to ${length} lower-case letters, digits, "-" and ".", ${ENDS}`,
  };
}

/** By kind, or by API group. All others, and so every custom resource, take a DNS subdomain. */
const RULES: ReadonlyMap<string, NameRule> = new Map([
  [Kind.Service, LABEL],
  [Kind.Namespace, LABEL],
  [Kind.KnativeService, LABEL],
  [Kind.CronJob, subdomainOf(52)],
  ...[
    Kind.PodDisruptionBudget,
    'Event',
    'IPAddress.networking.k8s.io',
    'LeaseCandidate.coordination.k8s.io',
    'rbac.authorization.k8s.io',
    'apiregistration.k8s.io',
    'certificates.k8s.io',
  ].map((key) => [key, PATH_SEGMENT] as const),
]);

/** Files for tools, which no API server sees, and OpenShift, whose own API server has rules of its own. */
const UNCHECKED_GROUPS = /(^|\.)(config\.k8s\.io|backstage\.io|openshift\.io)$|^skaffold$/;

export function checkNames(snapshot: Snapshot): Finding[] {
  return snapshot.kinds().flatMap((kind) => faultsInKind(snapshot, kind));
}

const faultsInKind = derive((snapshot, kind: KindId) => snapshot.list(kind).flatMap(faultsIn));

const faultsIn = perObject((object: KubeObject): Finding[] => {
  const { uid, ownerReferences } = object.metadata;
  const group = groupOf(object.apiVersion);
  // One with a uid has been accepted by a cluster, and what a controller makes is named after its owner.
  if (uid || (ownerReferences && isGenerated(object)) || UNCHECKED_GROUPS.test(group)) return [];
  const rules = { name: RULES.get(kindIdOf(object)) ?? RULES.get(group) ?? subdomainOf(253), namespace: LABEL };
  return Object.entries(rules).flatMap(([key, { allows, text }]) => {
    const field = Field.of(object, 'metadata', key);
    const name = field.text();
    if (!name || isFilledInLater(name) || allows(name)) return [];
    const message = `The ${key} of ${describeObject(object)} is not valid. It ${text}.`;
    return report('manifest/invalid-name', field, { message, subject: key === 'name' ? undefined : key });
  });
});
