import type { KubeObject } from '../../../../../common/object.ts';
import { type Check, onEach } from '../../../../model/checks.ts';
import type { Finding } from '../../../../model/findings.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { assignmentOf, isImitated } from '../../apis/ingress/nginx/controllers.ts';
import { readNginxIngress, whyDropped } from '../../apis/ingress/nginx/ingresses.ts';
import { checkDuplicates, checkRefusals } from './admission.ts';
import { checkCanaryIsUsed, checkCanaryLeaks, checkLostPaths } from './canaries.ts';
import { checkCanaryGuards, checkDenials, checkLogins, checkPlainHttp } from './guards.ts';
import { checkLiteralRegexes, checkLoads, checkRegexSpreads, checkRewrites, checkRootRedirects } from './paths.ts';
import { checkAnnotations, checkCertificates } from './settings.ts';

const OF_ANY = [checkRefusals, checkAnnotations];

/** One that the controller drops is in no table. */
const OF_SERVED = [
  checkDuplicates,
  checkLoads,
  checkDenials,
  checkLogins,
  checkCanaryGuards,
  checkPlainHttp,
  checkLostPaths,
  checkRegexSpreads,
  checkLiteralRegexes,
  checkRewrites,
  checkCanaryIsUsed,
  checkCanaryLeaks,
  checkRootRedirects,
  checkCertificates,
];

export const nginxChecks: Check = onEach([Kind.Ingress], [checkIngress]);

function checkIngress(snapshot: Snapshot, object: KubeObject): Finding[] {
  const { controller, ignored } = assignmentOf(snapshot, object) ?? {};
  if (!controller || ignored || isImitated(controller)) return [];
  const ingress = readNginxIngress(snapshot, object, controller.settings);
  return [...OF_ANY, ...(whyDropped(ingress) ? [] : OF_SERVED)].flatMap((check) =>
    check({ snapshot, controller, ingress }),
  );
}
