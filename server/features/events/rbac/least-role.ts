import { groupBy } from '../../../../common/collections.ts';
import { withValueAt } from '../../../../common/field.ts';
import { authoredPart, type KindId, type KubeObject } from '../../../../common/object.ts';
import { listed, sortedUnique } from '../../../../common/text.ts';
import type { Fix } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Account } from '../adapter.ts';
import { describeScope, looksPlural, type Need, qualifiedResource, WATCH_VERBS } from './needs.ts';

const RBAC_GROUP = 'rbac.authorization.k8s.io';

/**
 * The least roles and bindings that give an ApiServerSource what it lacks. They replace no existing object. A source
 * that runs as `default` gets an account of its own, as rights given to that one would reach every pod beside it.
 */
export function leastRoleFor(
  snapshot: Snapshot,
  source: KubeObject,
  current: Account,
  needs: readonly Need[],
): Fix | undefined {
  if (!needs.some(({ granted }) => granted === 'NO') || needs.some(looksPlural)) return undefined;
  const { namespace } = current;
  const stem = `${source.metadata.name}-source`;
  const needsOwnAccount = current.name === 'default';
  const name = needsOwnAccount ? freeName(snapshot, [Kind.ServiceAccount], namespace, stem) : current.name;
  const wanted = needs.filter(({ granted }) => needsOwnAccount || granted === 'NO');
  const scopes = groupBy(wanted, (need) => need.namespace);

  const isNewAccount = snapshot.lacks(Kind.ServiceAccount, namespace, name) || needsOwnAccount;
  const objects = [
    ...(isNewAccount ? [{ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } }] : []),
    ...[...scopes].flatMap(([scope, inScope]) =>
      roleAndBinding(snapshot, scope === namespace ? stem : `${namespace}-${stem}`, scope, inScope, {
        namespace,
        name,
      }),
    ),
    ...(needsOwnAccount ? [withValueAt(authoredPart(source), ['spec', 'serviceAccountName'], name)] : []),
  ];
  const who = needsOwnAccount ? `a new service account, ${name}, which the source then runs as,` : name;
  const what = `${listed(sortedUnique(wanted.map(qualifiedResource)))} ${listed([...scopes.keys()].map(describeScope))}`;
  const description = `Lets ${who} get, list and watch ${what}, and nothing more.`;
  return { title: 'Add the least Role', description, objects, deletions: [] };
}

function roleAndBinding(
  snapshot: Snapshot,
  stem: string,
  namespace: string | undefined,
  needs: readonly Need[],
  account: Account,
): KubeObject[] {
  const kind = namespace === undefined ? 'ClusterRole' : 'Role';
  const name = freeName(snapshot, [`${kind}.${RBAC_GROUP}`, `${kind}Binding.${RBAC_GROUP}`], namespace, stem);
  const head = (kindName: string): KubeObject => ({
    apiVersion: `${RBAC_GROUP}/v1`,
    kind: kindName,
    metadata: { name, ...(namespace !== undefined && { namespace }) },
  });
  const rules = [...groupBy(needs, ({ apiGroup }) => apiGroup)].map(([apiGroup, inGroup]) => ({
    apiGroups: [apiGroup],
    resources: sortedUnique(inGroup.map(({ resource }) => resource)),
    verbs: [...WATCH_VERBS],
  }));
  const subjects = [{ kind: 'ServiceAccount', name: account.name, namespace: account.namespace }];
  return [
    { ...head(kind), rules },
    { ...head(`${kind}Binding`), roleRef: { apiGroup: RBAC_GROUP, kind, name }, subjects },
  ];
}

function freeName(snapshot: Snapshot, kinds: readonly KindId[], namespace: string | undefined, stem: string): string {
  const isTaken = (name: string): boolean => kinds.some((kind) => snapshot.get(kind, namespace, name));
  let name = stem;
  for (let number = 2; isTaken(name); number += 1) name = `${stem}-${number}`;
  return name;
}
