import { perObject, uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { groupOf, type KubeObject, kindIdOf, refOf } from '../../../../common/object.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { scopesFrom } from '../../../model/kube/scope.ts';
import { labelsOfNamespace, readLabelSelector, selects } from '../../../model/kube/selector.ts';
import { coverageGaps } from '../../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type Access, type Grant, type Granted, mayAccess } from './grants.ts';

export const WATCH_VERBS: readonly string[] = ['get', 'list', 'watch'];

/** An ApiServerSource's need to get, list and watch one resource in one place. */
export interface Need extends Omit<Access, 'verb'> {
  /** Its entry in `spec.resources`. */
  readonly field: Field;
  readonly granted: Granted;
  readonly missingVerbs: readonly string[];
}

export interface Needs {
  readonly needs: readonly Need[];
  /** Why there may be more. */
  readonly gaps: readonly Gap[];
}

/** Knative's access review names no groups, so rights that the account has only through a group do not count. */
export function needsOf(snapshot: Snapshot, source: KubeObject, grants: readonly Grant[]): Needs {
  if (kindIdOf(source) !== Kind.ApiServerSource) return { needs: [], gaps: [] };
  const direct = grants.filter(({ group }) => !group);
  const { namespaces, gaps } = watchedNamespaces(snapshot, source);
  const scopeOf = scopesOfCrds(snapshot.list(Kind.CustomResourceDefinition));

  const needs = Field.of(source, 'spec', 'resources')
    .items()
    .flatMap((field) => {
      const { apiVersion = '', kind } = field.textMap();
      if (!kind) return [];
      return (scopeOf({ apiVersion, kind }) === 'cluster' ? [undefined] : namespaces).map((namespace): Need => {
        const target = { apiGroup: groupOf(apiVersion), resource: guessResource(kind), namespace };
        const answers = WATCH_VERBS.map((verb) => mayAccess(snapshot, direct, { ...target, verb }));
        const granted = (['NO', 'UNKNOWN'] as const).find((answer) => answers.includes(answer)) ?? 'YES';
        return { ...target, field, granted, missingVerbs: WATCH_VERBS.filter((_, index) => answers[index] === 'NO') };
      });
    });
  return { needs: uniqueBy(needs, (need) => `${qualifiedResource(need)} ${need.namespace}`), gaps };
}

/** As Knative guesses it, without asking the API server. */
export function guessResource(kind: string): string {
  const singular = kind.toLowerCase();
  if (singular.endsWith('endpoints')) return singular;
  if (singular.endsWith('y')) return `${singular.slice(0, -1)}ies`;
  return singular.endsWith('s') ? `${singular}es` : `${singular}s`;
}

/** A common slip: the kind `Events` makes Knative ask for `eventses`, which no role can usefully grant. */
export function looksPlural({ field, apiGroup }: Need): boolean {
  // Only among Kubernetes' own kinds: a custom one may well be called Settings.
  return /^(?!.*endpoints$).*[^sui]s$/i.test(field.at('kind').text() ?? '') && !apiGroup.includes('.');
}

/** `events`, `deployments.apps`. */
export function qualifiedResource({ resource, apiGroup }: Pick<Access, 'resource' | 'apiGroup'>): string {
  return apiGroup ? `${resource}.${apiGroup}` : resource;
}

export function describeScope(namespace: string | undefined): string {
  return namespace === undefined ? 'across the cluster' : `in ${namespace}`;
}

const scopesOfCrds = perObject((crds: readonly KubeObject[]) => scopesFrom(crds));

function watchedNamespaces(
  snapshot: Snapshot,
  source: KubeObject,
): { namespaces: (string | undefined)[]; gaps: Gap[] } {
  const field = Field.of(source, 'spec', 'namespaceSelector');
  if (!field.exists) return { namespaces: [source.metadata.namespace], gaps: [] };
  const read = readLabelSelector(field);
  if ('fault' in read) {
    const reason = `Its namespaceSelector is invalid: ${read.fault}.`;
    return { namespaces: [], gaps: [{ cause: 'NOT_READ', reason, object: refOf(source), path: field.path }] };
  }
  if (read.selector.length === 0) return { namespaces: [undefined], gaps: [] };

  const namespaces = snapshot
    .list(Kind.Namespace)
    .map(({ metadata }) => metadata)
    .filter((metadata) => selects(read.selector, labelsOfNamespace(metadata)))
    .map(({ name }) => name);
  return { namespaces, gaps: coverageGaps(snapshot, [Kind.Namespace]) };
}
