import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, keyOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { adapterOf } from '../adapter.ts';
import { report } from '../catalogue.ts';
import { sourcesIn } from '../inventory.ts';
import { mayAccess } from '../rbac/grants.ts';
import { describeScope, looksPlural, type Need, qualifiedResource, WATCH_VERBS } from '../rbac/needs.ts';
import { type AccountRights, confinementOf, rightsOf } from '../safety.ts';

export function checkRights(snapshot: Snapshot, namespace: string): Finding[] {
  return sourcesIn(snapshot, namespace).flatMap((source) =>
    rightsOf(snapshot, source, adapterOf(snapshot, source)).accounts.flatMap((rights) => [
      ...accountExists(source, rights),
      ...needsAreMet(snapshot, source, rights),
      ...nothingIsExcessive(source, rights),
    ]),
  );
}

export function checkPodSecurity(snapshot: Snapshot, namespace: string): Finding[] {
  return sourcesIn(snapshot, namespace).flatMap((source) => {
    const { violations } = confinementOf(source, adapterOf(snapshot, source));
    const grave = violations.filter(({ standard }) => standard === 'BASELINE');
    if (grave.length === 0) return [];
    const fields = grave.map(({ field }) => field);
    const origin = fields.find(({ object }) => object === source) ?? Field.of(source, 'spec');
    const message = `The pods that send the events of ${describeObject(source)} break the baseline Pod Security Standard: ${listed(grave.map(({ text }) => text))}.`;
    return [
      report('events/adapter-privileged', origin, { message, related: fields.filter((field) => field !== origin) }),
    ];
  });
}

function accountExists(source: KubeObject, { account, isMissing }: AccountRights): Finding[] {
  const { namespace, name, field } = account;
  if (!isMissing || !field) return [];
  const message = `${describeObject(source)} runs as the service account ${name}, which does not exist, so its pods cannot be created.`;
  const objects = [{ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } }];
  const fix = {
    title: 'Create the service account',
    description: `Adds ${name}, with no rights.`,
    objects,
    deletions: [],
  };
  return [report('events/service-account-missing', field, { message, subject: name, fixes: [fix] })];
}

function needsAreMet(snapshot: Snapshot, source: KubeObject, rights: AccountRights): Finding[] {
  const { account, grants, needs, leastRole } = rights;
  if (grants.some(({ rules, group }) => !rules && !group)) return [];
  const unmet = needs.filter(({ granted }) => granted === 'NO');
  return [...groupBy(unmet, qualifiedResource)].flatMap(([resource, places]) =>
    places.slice(0, 1).map((need) => {
      const verbs = WATCH_VERBS.filter((verb) => places.some(({ missingVerbs }) => missingVerbs.includes(verb)));
      const where = listed(
        places.map((place) => describeScope(place.namespace)),
        'or',
      );
      const message = `${describeObject(source)} runs as ${account.name}, which may not ${listed(verbs, 'or')} ${resource} ${where}.${hintFor(snapshot, rights, need)}`;
      return report('events/permission-missing', need.field, {
        message,
        subject: resource,
        fixes: leastRole ? [leastRole] : [],
      });
    }),
  );
}

function hintFor(snapshot: Snapshot, { grants }: AccountRights, need: Need): string {
  const kind = need.field.at('kind').text() ?? '';
  if (looksPlural(need)) return ` Knative makes that name from the kind "${kind}", which must be in the singular.`;
  const hasThroughGroup = WATCH_VERBS.every((verb) => mayAccess(snapshot, grants, { ...need, verb }) === 'YES');
  return hasThroughGroup ? ' It has the rights through a group, but Knative’s check names no groups.' : '';
}

function nothingIsExcessive(source: KubeObject, { account, grants }: AccountRights): Finding[] {
  return grants
    .filter(({ excesses }) => excesses.length > 0)
    .map(({ binding, role, roleKind, roleName, namespace, excesses }) => {
      const message = `${describeObject(source)} runs as ${account.name}, which ${describeScope(namespace)} may ${excesses.slice(0, 3).join('; ')}${excesses.length > 3 ? '; and more' : ''}. ${describeObject(binding)} grants that, with ${roleKind} ${roleName}.`;
      const related = [Field.of(binding, 'roleRef'), ...(role ? [Field.of(role, 'rules')] : [])];
      const origin = account.field ?? Field.of(source, 'spec');
      return report('events/permission-excessive', origin, {
        message,
        subject: `${account.name} ${keyOf(binding)}`,
        related,
      });
    });
}
