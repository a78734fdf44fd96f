// What Istio's webhook, and the schemas of its CRDs, refuse. The rules are those of
// https://github.com/istio/istio/tree/86c9f01fd735/pkg/config/validation
import { perObject } from '../../../../common/collections.ts';
import { Field, formatPath } from '../../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import type { Finding, FindingDetails } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { all, needs, type Refusal, type Rule } from '../../mesh/admission-rules.ts';
import { nameOf } from '../../routes/wording.ts';
import { type IstioCode, report } from '../catalogue.ts';
import { destinationRule } from './destination-rule.ts';
import { gateway } from './gateway.ts';
import { serviceEntry } from './service-entry.ts';
import { sidecar } from './sidecar.ts';
import { virtualService } from './virtual-service.ts';

const RULES: Readonly<Record<KindId, readonly [IstioCode, Rule]>> = {
  [Kind.IstioGateway]: ['istio/invalid-gateway', gateway],
  [Kind.VirtualService]: ['istio/invalid-virtual-service', virtualService],
  [Kind.DestinationRule]: ['istio/invalid-destination-rule', destinationRule],
  [Kind.ServiceEntry]: ['istio/invalid-service-entry', serviceEntry],
  [Kind.Sidecar]: ['istio/invalid-sidecar', sidecar],
};

export const VALIDATED_KINDS: readonly KindId[] = Object.keys(RULES);

export const refusalsOfWebhook = perObject((object: KubeObject): readonly Finding[] => {
  const [code, rule] = RULES[kindIdOf(object)] ?? [];
  return code && rule
    ? all(needs('spec'), rule)(Field.of(object)).map((it) => report(code, it.field, findingOfRefusal(it)))
    : [];
});

export function findingOfRefusal({ field, reason, cure }: Refusal): FindingDetails {
  const path = formatPath(field.path);
  const isShort = typeof cure !== 'object';
  const title = isShort ? `Write ${JSON.stringify(cure)}` : `Correct ${field.path.at(-1)}`;
  return {
    subject: `${field.path.filter((step) => typeof step === 'string').join('.')} ${reason}`,
    message: `Istio refuses ${nameOf(field.object)}: \`${path}\` ${reason}.`,
    fixes: cure === undefined ? [] : fixBySetting(title, `Sets ${path} to ${JSON.stringify(cure)}.`, [field, cure]),
  };
}
