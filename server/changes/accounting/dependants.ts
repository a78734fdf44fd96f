// Pods name Services, ConfigMaps and their own identity in settings that are otherwise harmless.

import { describeObject, type KubeObject, kindIdOf, namespaceOf, refOf } from '../../../common/object.ts';
import { whyNotCompared } from '../../features/policy/authorization/claims.ts';
import { topLevelWorkloads } from '../../features/workloads/ownership.ts';
import { reachOf } from '../../features/workloads/services.ts';
import { configMapRefsOf, mentionsService } from '../../features/workloads/settings.ts';
import { accountFieldOf, podTemplateOf } from '../../features/workloads/templates.ts';
import type { Edit } from '../../model/claim.ts';
import type { Comparison } from '../../model/effect.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { bearingOf } from '../../model/kube/known-kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

/** Completes "Service a/b is deleted, and …", where something that stays depends on what the edit takes away. */
export function brokenDependant({ before, after }: Edit, comparison: Comparison): string | undefined {
  if (!before) return undefined;
  if (after) return lostIdentity(before, after, comparison.after);
  if (kindIdOf(before) === Kind.Service) return callersOf(before, comparison);
  const needs = { [Kind.ConfigMap]: configMapsOf, [Kind.ServiceAccount]: accountsOf }[kindIdOf(before) as string];
  const user = needs && workloadsIn(comparison.after, before).find((it) => needs(it).includes(before.metadata.name));
  return user && `${describeObject(user)} cannot start new pods without it`;
}

function callersOf(service: KubeObject, { before, after }: Comparison): string | undefined {
  const stays = reachOf(before, service).find(({ workload }) => after.find(refOf(workload)));
  if (stays) return `who calls ${describeObject(stays.workload)} by that name is not known`;
  const name = { namespace: namespaceOf(service), name: service.metadata.name };
  const calls = (workload: KubeObject): boolean => mentionsService(after, workload, name);
  const caller = [Kind.Deployment, Kind.StatefulSet, Kind.DaemonSet].flatMap((kind) => after.list(kind)).find(calls);
  return caller && `the settings of ${describeObject(caller)} name it`;
}

/** Istio's policies name a caller by a principal that ends in `/ns/NAMESPACE/sa/NAME`, and others by the two names. */
function lostIdentity(before: KubeObject, after: KubeObject, snapshot: Snapshot): string | undefined {
  const [[was], [is]] = [accountsOf(before), accountsOf(after)];
  if (was === is) return undefined;
  const names = [was, is].flatMap((name = 'default') => [
    `/sa/${name}"`,
    `${namespaceOf(before)}/${name}"`,
    `serviceaccount":"${name}"`,
  ]);
  const policy = snapshot
    .kinds()
    .filter((kind) => kind.includes('Policy.') && bearingOf(kind) !== 'HARMLESS')
    .flatMap((kind) => snapshot.list(kind))
    .filter(({ spec }) => names.some((name) => JSON.stringify(spec ?? null).includes(name)))
    .find((it) => kindIdOf(it) !== Kind.AuthorizationPolicy || whyNotCompared(snapshot, it));
  return policy && `${describeObject(policy)} goes by its ServiceAccount, which is not analysed`;
}

function workloadsIn(snapshot: Snapshot, beside: KubeObject): readonly KubeObject[] {
  return topLevelWorkloads(snapshot, namespaceOf(beside));
}

function accountsOf(workload: KubeObject): string[] {
  const template = podTemplateOf(workload);
  return [(template && accountFieldOf(template)?.text()) ?? []].flat();
}

function configMapsOf(workload: KubeObject): string[] {
  const template = podTemplateOf(workload);
  const references = template ? configMapRefsOf(template) : [];
  return references.flatMap((it) => (it.at('optional').value === true ? [] : (it.at('name').text() ?? [])));
}
