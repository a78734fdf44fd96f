import { groupBy, perObject, uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf, refOf } from '../../../../common/object.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { readLabelSelector, selects } from '../../../model/kube/selector.ts';
import { coverageGaps, isComplete } from '../../../model/snapshot/coverage.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';

export interface Rule {
  readonly verbs: readonly string[];
  readonly apiGroups: readonly string[];
  readonly resources: readonly string[];
  readonly resourceNames: readonly string[];
  readonly nonResourceURLs: readonly string[];
}

/** What one binding gives an account. */
export interface Grant {
  readonly binding: KubeObject;
  /** Where it holds: a RoleBinding's own namespace, even of a ClusterRole. Undefined is the whole cluster. */
  readonly namespace: string | undefined;
  readonly roleKind: string;
  readonly roleName: string;
  readonly role: KubeObject | undefined;
  /** Undefined if the role is not in the Snapshot. */
  readonly rules: readonly Rule[] | undefined;
  /** Set if the binding names a group of the account, and not the account. */
  readonly group: string | undefined;
}

export interface Access {
  readonly verb: string;
  readonly apiGroup: string;
  readonly resource: string;
  /** Undefined asks for all namespaces at once, or for a cluster-scoped resource. */
  readonly namespace: string | undefined;
}

export const GRANTED_VALUES = ['YES', 'NO', 'UNKNOWN'] as const;
export type Granted = (typeof GRANTED_VALUES)[number];

/** Every cluster has it, though few folders do. */
const CLUSTER_ADMIN: Rule = {
  verbs: ['*'],
  apiGroups: ['*'],
  resources: ['*'],
  resourceNames: [],
  nonResourceURLs: [],
};

export const grantsOf = derive((snapshot: Snapshot, namespace: string, name: string): readonly Grant[] => {
  const groups = [`system:serviceaccounts:${namespace}`, 'system:serviceaccounts', 'system:authenticated'];
  const indexes = [Kind.RoleBinding, Kind.ClusterRoleBinding].map((kind) => bindingsBySubject(snapshot.list(kind)));
  const via = (subject: string, group?: string): Grant[] =>
    indexes.flatMap((index) => index.get(subject) ?? []).map(({ binding }) => grantOf(snapshot, binding, group));
  const grants = [
    ...via(`User ${userName(namespace, name)}`),
    ...groups.flatMap((group) => via(`Group ${group}`, group)),
  ];
  return uniqueBy(grants, ({ binding }) => binding);
});

/** As the RBAC authorizer answers for a request that names no single object. */
export function mayAccess(snapshot: Snapshot, grants: readonly Grant[], access: Access): Granted {
  const inScope = grants.filter(({ namespace }) => namespace === undefined || namespace === access.namespace);
  if (inScope.some(({ rules }) => rules?.some((rule) => allows(rule, access)))) return 'YES';
  const isAllRead =
    isComplete(snapshot.coverage(Kind.ClusterRoleBinding)) &&
    (access.namespace === undefined || isComplete(snapshot.coverage(Kind.RoleBinding, access.namespace)));
  return isAllRead && inScope.every(({ rules }) => rules) ? 'NO' : 'UNKNOWN';
}

/** Why `grants` may not be all that the account has. */
export function gapsIn(snapshot: Snapshot, grants: readonly Grant[]): Gap[] {
  const unknownRoles = grants
    .filter(({ rules }) => !rules)
    .map(({ binding, roleKind, roleName, namespace, role }): Gap => {
      const [unread] =
        roleKind === 'Role'
          ? coverageGaps(snapshot, [Kind.Role], namespace)
          : coverageGaps(snapshot, [Kind.ClusterRole]);
      const why =
        unread?.reason ?? (role ? 'it gathers its rules from roles that are not here.' : 'that role is not here.');
      const reason = `${describeObject(binding)} gives it ${roleKind} ${roleName}, but ${why}`;
      return { cause: 'NOT_READ', reason, object: refOf(binding) };
    });
  return [
    ...[Kind.RoleBinding, Kind.ClusterRoleBinding].flatMap((kind) => coverageGaps(snapshot, [kind])),
    ...unknownRoles,
  ];
}

export function covers(list: readonly string[], value: string): boolean {
  return list.includes(value) || list.includes('*');
}

function allows(rule: Rule, { verb, apiGroup, resource }: Access): boolean {
  const isGeneral = rule.resourceNames.length === 0;
  return isGeneral && covers(rule.verbs, verb) && covers(rule.apiGroups, apiGroup) && covers(rule.resources, resource);
}

function userName(namespace: string, name: string): string {
  return `system:serviceaccount:${namespace}:${name}`;
}

// A Snapshot hands out the same list until a binding changes.
const bindingsBySubject = perObject((bindings: readonly KubeObject[]) =>
  groupBy(
    bindings.flatMap((binding) => subjectsOf(binding).map((subject) => ({ binding, subject }))),
    ({ subject }) => subject,
  ),
);

const subjectsOf = perObject((binding: KubeObject): string[] =>
  Field.of(binding, 'subjects')
    .items()
    .map((subject) => {
      const { kind, name = '', namespace } = subject.textMap();
      if (kind !== 'ServiceAccount') return `${kind} ${name}`;
      return `User ${userName(namespace || namespaceOf(binding), name)}`;
    }),
);

function grantOf(snapshot: Snapshot, binding: KubeObject, group: string | undefined): Grant {
  const { namespace } = binding.metadata;
  const { kind: roleKind = '', name: roleName = '' } = Field.of(binding, 'roleRef').textMap();
  const isClusterRole = roleKind === 'ClusterRole';
  const role = isClusterRole
    ? snapshot.get(Kind.ClusterRole, undefined, roleName)
    : snapshot.get(Kind.Role, namespace, roleName);
  const builtIn = isClusterRole && roleName === 'cluster-admin' ? [CLUSTER_ADMIN] : undefined;
  return { binding, namespace, roleKind, roleName, role, rules: role ? rulesOf(snapshot, role) : builtIn, group };
}

/** An aggregated ClusterRole has no rules in a manifest: a controller fills them in, from the roles that it selects. */
function rulesOf(snapshot: Snapshot, role: KubeObject): readonly Rule[] | undefined {
  const roles = new Set([role]);
  for (const member of roles) {
    if (writtenRules(member).length > 0) continue;
    for (const field of Field.of(member, 'aggregationRule', 'clusterRoleSelectors').items()) {
      const read = readLabelSelector(field);
      for (const other of snapshot.list(Kind.ClusterRole)) {
        if ('selector' in read && selects(read.selector, other.metadata.labels)) roles.add(other);
      }
    }
  }
  const rules = [...roles].flatMap(writtenRules);
  return rules.length === 0 && Field.of(role, 'aggregationRule').exists ? undefined : rules;
}

const writtenRules = perObject((role: KubeObject): readonly Rule[] =>
  Field.of(role, 'rules')
    .items()
    .map((rule) => ({
      verbs: rule.at('verbs').texts(),
      apiGroups: rule.at('apiGroups').texts(),
      resources: rule.at('resources').texts(),
      resourceNames: rule.at('resourceNames').texts(),
      nonResourceURLs: rule.at('nonResourceURLs').texts(),
    })),
);
