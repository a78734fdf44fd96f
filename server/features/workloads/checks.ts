import { derive } from '../../model/derive.ts';
import type { Check, Finding } from '../../model/findings.ts';
import { Kind } from '../../model/kinds.ts';
import type { KindId, KubeObject } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import {
  componentNamesAreUnique,
  componentsExist,
  traitsHaveTheirWorkload,
  uniquePodLabelIsOnPods,
} from './checks/oam.ts';
import {
  serviceKeepsToOneWorkload,
  serviceSelectorIsValid,
  serviceSelectsSomething,
  serviceSurvivesRollouts,
  targetPortsAreDeclared,
} from './checks/services.ts';
import {
  governingServiceIsHeadless,
  ownersEnd,
  podHasItsController,
  selectorIsExclusive,
  selectorIsUnchanged,
  selectorMatchesTemplate,
  workloadSelectorIsValid,
} from './checks/workloads.ts';
import { allWorkloads, namespacesWithWorkloads } from './ownership.ts';

type ObjectCheck = (snapshot: Snapshot, object: KubeObject) => Finding[];

export const workloadChecks: readonly Check[] = [
  onEach(Kind.Service, [
    serviceSelectorIsValid,
    serviceSelectsSomething,
    serviceSurvivesRollouts,
    serviceKeepsToOneWorkload,
    targetPortsAreDeclared,
  ]),
  byNamespace(namespacesWithWorkloads, allWorkloads, [
    workloadSelectorIsValid,
    selectorMatchesTemplate,
    selectorIsUnchanged,
    selectorIsExclusive,
    governingServiceIsHeadless,
    ownersEnd,
    uniquePodLabelIsOnPods,
  ]),
  onEach(Kind.Pod, [podHasItsController]),
  derive(componentsExist),
  derive(traitsHaveTheirWorkload),
  derive(componentNamesAreUnique),
];

function onEach(kind: KindId, checks: readonly ObjectCheck[]): Check {
  return byNamespace(
    (snapshot) => snapshot.namespacesWith(kind),
    (snapshot, namespace) => snapshot.list(kind, namespace),
    checks,
  );
}

/** Remembers findings by namespace, so that a pod's change checks no other namespace again. */
function byNamespace(
  namespacesOf: (snapshot: Snapshot) => readonly string[],
  objectsIn: (snapshot: Snapshot, namespace: string) => readonly KubeObject[],
  checks: readonly ObjectCheck[],
): Check {
  const findingsIn = derive((snapshot: Snapshot, namespace: string) =>
    objectsIn(snapshot, namespace).flatMap((object) => checks.flatMap((check) => check(snapshot, object))),
  );
  return (snapshot) => namespacesOf(snapshot).flatMap((namespace) => findingsIn(snapshot, namespace));
}
