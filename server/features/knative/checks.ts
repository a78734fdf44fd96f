import { type Check, once } from '../../model/checks.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { checkRevisionHeaders, checkRewriteHost } from './checks/backends.ts';
import { checkDefaultClass, checkOwnClass } from './checks/class.ts';
import { checkHostConflicts } from './checks/host-conflict.ts';
import {
  checkClass,
  checkLiteralPaths,
  checkPorts,
  checkShadowedPaths,
  checkTargetPorts,
  checkValid,
} from './checks/ingress.ts';
import { checkConfiguration, checkGeneratedEdits, checkObstacles, checkVisibility } from './checks/owners.ts';
import { onEachAuthored } from './ownership.ts';

export const knativeChecks: readonly Check[] = [
  onEachAuthored(
    [Kind.KnativeIngress],
    [
      checkValid,
      checkClass,
      checkPorts,
      checkTargetPorts,
      checkLiteralPaths,
      checkShadowedPaths,
      checkRewriteHost,
      checkRevisionHeaders,
    ],
  ),
  onEachAuthored([Kind.KnativeService, Kind.KnativeRoute], [checkObstacles, checkVisibility]),
  onEachAuthored([Kind.DomainMapping], [checkObstacles]),
  onEachAuthored([Kind.KnativeIngress, Kind.KnativeService, Kind.KnativeRoute, Kind.DomainMapping], [checkOwnClass]),
  once(checkDefaultClass),
  once(checkHostConflicts),
  once(checkConfiguration),
  once(checkGeneratedEdits),
];
