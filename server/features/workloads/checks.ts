import { type Check, checkObject, type ObjectCheck, once, onEach } from '../../model/checks.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { checkComponentNames, checkComponentsExist, checkTraitWorkloads, checkUniquePodLabel } from './checks/oam.ts';
import {
  checkNumberedPorts,
  checkPodsSelected,
  checkRolloutLabels,
  checkServiceSelector,
  checkSingleWorkload,
  checkTargetPorts,
} from './checks/services.ts';
import {
  checkGoverningService,
  checkOwnerCycle,
  checkPodController,
  checkSelectorOverlap,
  checkSelectorUnchanged,
  checkTemplateLabels,
  checkWorkloadSelector,
} from './checks/workloads.ts';
import { allWorkloads, namespacesWithWorkloads } from './ownership.ts';

export const workloadChecks: readonly Check[] = [
  onEach(
    [Kind.Service],
    [
      checkServiceSelector,
      checkPodsSelected,
      checkRolloutLabels,
      checkSingleWorkload,
      checkTargetPorts,
      checkNumberedPorts,
    ],
  ),
  onEachWorkload([
    checkWorkloadSelector,
    checkTemplateLabels,
    checkSelectorUnchanged,
    checkSelectorOverlap,
    checkGoverningService,
    checkOwnerCycle,
    checkUniquePodLabel,
  ]),
  onEach([Kind.Pod], [checkPodController]),
  once(checkComponentsExist),
  once(checkTraitWorkloads),
  once(checkComponentNames),
];

function onEachWorkload(checks: readonly ObjectCheck[]): Check {
  return {
    units: namespacesWithWorkloads,
    run: (snapshot, namespace) => allWorkloads(snapshot, namespace).flatMap((it) => checkObject(checks, snapshot, it)),
  };
}
