import type { Field } from '../../../../common/field.ts';
import type { KindId } from '../../../../common/object.ts';
import { namespacedName } from '../../../../common/object.ts';
import { nearMatch } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { nameOf } from '../wording.ts';

/** `field` is an entry of a VirtualService's `gateways`, or a parentRef. */
export function missingGateway(snapshot: Snapshot, kind: KindId, field: Field, name: string): Finding {
  const isIstio = kind === Kind.IstioGateway;
  const [namespace, short = ''] = name.split('/');
  const names = snapshot.list(kind).map(namespacedName);
  const meant = names.find((it) => it.endsWith(`/${short}`)) ?? nearMatch(name, names);
  const [meantNamespace, meantName] = meant?.split('/') ?? [];
  const cured = isIstio ? meant : { ...field.record(), name: meantName, namespace: meantNamespace };
  const noun = kind.split('.')[0];
  const ofOtherApi = noun === 'Gateway' && snapshot.get(isIstio ? Kind.Gateway : Kind.IstioGateway, namespace, short);
  const hints = [
    ofOtherApi &&
      ` The Gateway of that name belongs to ${isIstio ? 'the Gateway API' : 'Istio'}, which a ${field.object.kind} cannot use.`,
    meant && ` Did you mean "${meant}"?`,
  ];
  return report('route/gateway-not-found', field, {
    subject: name,
    message: `${nameOf(field.object)} names the ${isIstio ? 'Istio ' : ''}${noun} ${name}, which does not exist.${hints.filter(Boolean).join('')}`,
    fixes: meant ? fixBySetting(`Use ${meant}`, `Attaches it to that ${noun}.`, [field, cured]) : [],
  });
}
