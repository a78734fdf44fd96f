import { Field } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, namespaceOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../kube/kinds.ts';
import { explainCoverage } from './coverage.ts';
import { deriveSummary } from './derive.ts';
import { isAbsent } from './presence.ts';
import type { Snapshot } from './snapshot.ts';

/** A Secret is missing only on evidence. `UNSEEN` is the usual case in a folder, whose Secrets are kept elsewhere. */
export type SecretPresence =
  | { readonly state: 'PRESENT' | 'UNSEEN' }
  | { readonly state: 'MISSING'; readonly elsewhere?: string | undefined }
  | { readonly state: 'FORBIDDEN'; readonly why: string };

/** The field that names the Secret that each kind makes; without it, the object's own name does. */
const MAKERS: Readonly<Record<KindId, readonly string[]>> = {
  [Kind.Secret]: ['metadata', 'name'],
  'Certificate.cert-manager.io': ['spec', 'secretName'],
  'ExternalSecret.external-secrets.io': ['spec', 'target', 'name'],
  'SealedSecret.bitnami.com': ['metadata', 'name'],
};

export const SECRET_KINDS: readonly KindId[] = Object.keys(MAKERS);

export function secretNameOf(object: KubeObject): string | undefined {
  const path = MAKERS[kindIdOf(object)];
  return path && (Field.of(object, ...path).text() ?? object.metadata.name);
}

export function secretPresence(snapshot: Snapshot, namespace: string, name: string): SecretPresence {
  const holders = namespacesHolding(snapshot, name);
  if (holders.includes(namespace)) return { state: 'PRESENT' };
  const coverage = snapshot.coverage(Kind.Secret, namespace);
  const isLive = snapshot.get(Kind.Namespace, undefined, namespace)?.metadata.uid !== undefined;
  if (coverage !== 'READ' && coverage !== 'NOT_READ')
    return { state: 'FORBIDDEN', why: explainCoverage(coverage, Kind.Secret, namespace) };
  const wasThere = snapshot.findBeforeDraft({ apiVersion: 'v1', kind: 'Secret', namespace, name }) !== undefined;
  const isEvident = isLive || wasThere || holders.length > 0;
  return isEvident && isAbsent(snapshot, Kind.Secret, namespace, name)
    ? { state: 'MISSING', elsewhere: holders[0] }
    : { state: 'UNSEEN' };
}

const namespacesHolding = deriveSummary((snapshot, name: string): readonly string[] =>
  sortedUnique(
    SECRET_KINDS.flatMap((kind) => snapshot.list(kind))
      .filter((it) => secretNameOf(it) === name)
      .map(namespaceOf),
  ),
);
