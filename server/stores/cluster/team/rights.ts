import pLimit from 'p-limit';
import { groupBy } from '../../../../common/collections.ts';
import { Field, valueAt } from '../../../../common/field.ts';
import { groupOf, type KindId, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { ApiClient } from '../api-client.ts';
import type { Resource } from '../discovery.ts';
import { askForReview, type User } from './user.ts';

/** Where a user may list each kind. A kind that is absent may be listed nowhere. */
export type Rights = ReadonlyMap<KindId, 'all' | readonly string[]>;

export function mayList(rights: Rights, kind: KindId, namespace: string | undefined): boolean {
  const where = rights.get(kind) ?? [];
  return where === 'all' || (namespace !== undefined && where.includes(namespace));
}

/** For one user, so that somebody with many namespaces does not keep the others waiting. */
const CONCURRENT_REVIEWS = 16;

/** For all users. Each review under way takes a connection, and hundreds of new ones make them all time out. */
const inTurn = pLimit(4 * CONCURRENT_REVIEWS);

/** Every answer is the API server's own. `namespaces` only says where it is worth asking. */
export async function reviewRights(
  client: ApiClient,
  user: User,
  resources: readonly Resource[],
  namespaces: readonly string[],
): Promise<Rights> {
  async function isAllowed({ apiVersion, plural }: Resource, namespace?: string): Promise<boolean> {
    const { name, ...rest } = user;
    const resourceAttributes = { verb: 'list', group: groupOf(apiVersion), resource: plural, namespace };
    const spec = { user: name, ...rest, resourceAttributes };
    const review = await inTurn(() => askForReview(client, '/apis/authorization.k8s.io/v1/subjectaccessreviews', spec));
    return valueAt(review, ['allowed']) === true;
  }

  const everywhere = await filterConcurrently(resources, (resource) => isAllowed(resource));
  const places = resources
    .filter((resource) => resource.namespaced && !everywhere.includes(resource))
    .flatMap((resource) => namespaces.map((namespace) => ({ resource, namespace })));
  const allowed = await filterConcurrently(places, ({ resource, namespace }) => isAllowed(resource, namespace));
  const rights = new Map<KindId, 'all' | string[]>(everywhere.map((resource) => [kindIdOf(resource), 'all']));
  for (const { resource, namespace } of allowed) {
    rights.set(kindIdOf(resource), [...(rights.get(kindIdOf(resource)) ?? []), namespace]);
  }
  return rights;
}

async function filterConcurrently<Item>(
  items: readonly Item[],
  keeps: (item: Item) => Promise<boolean>,
): Promise<Item[]> {
  const kept = new Set<Item>();
  const queue = items.values();
  async function work(): Promise<void> {
    for (const item of queue) if (await keeps(item)) kept.add(item);
  }
  await Promise.all(Array.from({ length: CONCURRENT_REVIEWS }, work));
  return items.filter((item) => kept.has(item));
}

/** The RoleBindings and ClusterRoleBindings that name a user or one of their groups. */
export function bindingsOf(snapshot: Snapshot, { name, groups }: User): KubeObject[] {
  const index = bindingsBySubject(snapshot);
  const subjects = [`User ${name}`, ...groups.map((group) => `Group ${group}`)];
  return subjects.flatMap((subject) => index.get(subject) ?? []).map(({ binding }) => binding);
}

/** Those that a binding names, or all if the bindings are not known. */
export function boundGroups(snapshot: Snapshot, groups: readonly string[]): readonly string[] {
  if ([Kind.ClusterRoleBinding, Kind.RoleBinding].some((kind) => snapshot.coverage(kind) !== 'READ')) return groups;
  return groups.filter(
    (group) => group === 'system:authenticated' || bindingsBySubject(snapshot).has(`Group ${group}`),
  );
}

const bindingsBySubject = derive((snapshot) => {
  const bindings = [...snapshot.list(Kind.ClusterRoleBinding), ...snapshot.list(Kind.RoleBinding)];
  const entries = bindings.flatMap((binding) =>
    Field.of(binding, 'subjects')
      .items()
      .map((subject) => ({ binding, subject: subjectKey(subject) })),
  );
  return groupBy(entries, ({ subject }) => subject);
});

function subjectKey(subject: Field): string {
  const [kind, name, namespace] = ['kind', 'name', 'namespace'].map((key) => subject.at(key).text());
  if (kind !== 'ServiceAccount') return `${kind} ${name}`;
  return `User system:serviceaccount:${namespace || subject.object.metadata.namespace}:${name}`;
}
