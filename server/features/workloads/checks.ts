import { type Check, checkObject, type ObjectCheck, once, onEach } from '../../model/checks.ts';
import { Kind } from '../../model/kube/kinds.ts';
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

export const workloadChecks: readonly Check[] = [
  onEach(
    [Kind.Service],
    [
      serviceSelectorIsValid,
      serviceSelectsSomething,
      serviceSurvivesRollouts,
      serviceKeepsToOneWorkload,
      targetPortsAreDeclared,
    ],
  ),
  onEachWorkload([
    workloadSelectorIsValid,
    selectorMatchesTemplate,
    selectorIsUnchanged,
    selectorIsExclusive,
    governingServiceIsHeadless,
    ownersEnd,
    uniquePodLabelIsOnPods,
  ]),
  onEach([Kind.Pod], [podHasItsController]),
  once(componentsExist),
  once(traitsHaveTheirWorkload),
  once(componentNamesAreUnique),
];

function onEachWorkload(checks: readonly ObjectCheck[]): Check {
  return {
    units: namespacesWithWorkloads,
    run: (snapshot, namespace) => allWorkloads(snapshot, namespace).flatMap((it) => checkObject(checks, snapshot, it)),
  };
}
