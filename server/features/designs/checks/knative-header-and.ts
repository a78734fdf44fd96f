import { type KubeObject, refOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../../knative/catalogue.ts';
import { ingressClassOf, pathsOf } from '../../knative/ingress.ts';
import { describePath } from '../../knative/ingress-validation.ts';
import { HEADERS_FIXED_IN, keepsOneHeader, netIstioVersion } from '../../knative/installation.ts';
import { ISTIO_CLASS } from '../../knative/names.ts';
import { openDesign } from '../open.ts';
import { retarget } from '../retarget.ts';
import { describeTarget } from '../targets/targets.ts';

export function* checkHeaderAnd(snapshot: Snapshot, ingress: KubeObject): Generator<Finding> {
  if (ingressClassOf(ingress) !== ISTIO_CLASS) return;
  const affected = pathsOf(ingress).filter(({ headers }) => Object.keys(headers).length > 1);
  if (affected.length === 0 || !keepsOneHeader(snapshot)) return;
  const fixes = istioTargetFix(snapshot, ingress);
  const reported = new Set<string>();
  for (const path of affected) {
    // A design has the same path under each of its hosts.
    const subject = describePath(path);
    if (reported.has(subject)) continue;
    reported.add(subject);
    yield report('knative/headers-not-anded', path.field.at('headers'), {
      message: `net-istio ${netIstioVersion(snapshot)} tests only one of ${listed(Object.keys(path.headers))}, picked at random, so a request with just that header matches too. This is fixed in ${HEADERS_FIXED_IN}. Until you upgrade, use the istio target.`,
      subject,
      fixes,
    });
  }
}

function istioTargetFix(snapshot: Snapshot, ingress: KubeObject): Fix[] {
  const opened = openDesign(snapshot, ingress);
  if (!opened || opened.source === 'GENERATED') return [];
  const design = retarget(snapshot, opened.design, 'istio');
  if (!design) return [];
  return [
    {
      title: `Use the target ${describeTarget('istio')}`,
      description: "Replaces the Knative Ingress by a VirtualService on Knative's gateway, which tests every header.",
      objects: [design],
      // A design removes its own earlier object, but not one that was written by hand.
      deletions: opened.source === 'HAND_WRITTEN' ? [refOf(ingress)] : [],
    },
  ];
}
