import type { Check } from '../../../model/findings.ts';
import { Kind } from '../../../model/kinds.ts';
import { checkRevisionHeaders, checkRewriteHost } from './checks/backends.ts';
import { onEachAuthored } from './checks/each.ts';
import { checkHeaderAnd } from './checks/header-and.ts';
import { checkHostConflicts } from './checks/host-conflict.ts';
import { checkClass, checkLiteralPaths, checkPorts, checkShadowedPaths, checkValid } from './checks/ingress.ts';
import { checkConfiguration, checkGeneratedEdits, checkObstacles, checkVisibility } from './checks/owners.ts';
import { checkProbe } from './checks/probe.ts';

export const knativeChecks: readonly Check[] = [
  onEachAuthored(
    [Kind.KnativeIngress],
    [
      checkValid,
      checkClass,
      checkPorts,
      checkLiteralPaths,
      checkShadowedPaths,
      checkRewriteHost,
      checkRevisionHeaders,
      checkProbe,
      checkHeaderAnd,
    ],
  ),
  onEachAuthored([Kind.KnativeService, Kind.KnativeRoute], [checkObstacles, checkVisibility]),
  onEachAuthored([Kind.DomainMapping], [checkObstacles]),
  checkHostConflicts,
  checkConfiguration,
  checkGeneratedEdits,
];
