// What a trace's delivery would stop at, said of the object that has the cure.

import { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { capitalised, listed, nearMatch } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { listenersOf } from '../apis/gateway-api/attachment.ts';
import { gatewaysOf, parentsOf } from '../apis/gateway-api/gateways.ts';
import { certificateAt, externalNameAt, refusalsOf } from '../apis/gateway-api/obstacles.ts';
import { classReasons } from '../apis/ingress/obstacles.ts';
import { report } from '../catalogue.ts';
import { hostsNamedBy, rulesOf } from '../lookup/route-objects.ts';
import { hostOfTarget } from '../table/targets.ts';
import type { DeliveryReason } from '../table/types.ts';
import { nameOfRule } from '../wording.ts';
import { describeRequestsOf } from './rule-callers.ts';

export function checkIngressClass(snapshot: Snapshot, ingress: KubeObject): Finding[] {
  return classReasons(snapshot, ingress)
    .filter(isBlocked)
    .map(({ message }) => {
      const field = Field.of(ingress, 'spec', 'ingressClassName');
      const names = snapshot.list(Kind.IngressClass).map(({ metadata }) => metadata.name);
      const meant = nearMatch(field.text() ?? '', names);
      return report('route/ingress-class-not-found', field, {
        subject: field.text() ?? '',
        message: `${message} ${unserved(ingress)}`,
        fixes: (meant ? [meant] : names.slice(0, 3)).flatMap((name) =>
          fixBySetting(`Use the class ${name}`, 'Hands the Ingress to that controller.', [field, name]),
        ),
      });
    });
}

export function checkAccepted(snapshot: Snapshot, route: KubeObject): Finding[] {
  const parents = parentsOf(snapshot, route).map(({ namespace, name }) => `${namespace}/${name}`);
  return [...new Set(parents)].flatMap((gateway) =>
    refusalsOf(snapshot, route, gateway).map(({ message }) =>
      report('route/not-accepted', Field.of(route, 'spec', 'parentRefs'), {
        subject: gateway,
        message: `${message} ${unserved(route)}`,
      }),
    ),
  );
}

export function checkExternalNames(snapshot: Snapshot, route: KubeObject): Finding[] {
  return gatewaysOf(snapshot, route).flatMap((gateway) =>
    rulesOf(route).flatMap((rule) =>
      rule.backendRefs.flatMap((ref) =>
        externalNameAt(snapshot, ref, gateway).map((reason) =>
          report(
            isBlocked(reason) ? 'envoy-gateway/external-name-backend' : 'route/external-name-backend',
            ref.origin,
            {
              subject: hostOfTarget(ref.target),
              message: `${reason.message} ${capitalised(nameOfRule(snapshot, rule))} sends ${describeRequestsOf(snapshot, rule)} there.`,
            },
          ),
        ),
      ),
    ),
  );
}

/** cert-manager makes the Secrets of a Gateway that has its annotation, once that Gateway exists. */
export function checkListenerCertificates(snapshot: Snapshot, gateway: KubeObject): Finding[] {
  if (Object.keys(gateway.metadata.annotations ?? {}).some((key) => key.startsWith('cert-manager.io/'))) return [];
  return listenersOf(gateway).flatMap(({ origin, name, hostname, port }) =>
    Field.of(gateway, ...origin.path, 'tls', 'certificateRefs')
      .items()
      .flatMap((reference) =>
        certificateAt(snapshot, reference)
          .filter(isBlocked)
          .map(({ message }) =>
            report('route/certificate-not-found', reference, {
              subject: `${name} ${reference.at('name').text()}`,
              message: `${message} The listener ${name} needs it for ${hostname === '*' ? 'every host' : hostname} on port ${port}.`,
            }),
          ),
      ),
  );
}

function isBlocked({ status }: DeliveryReason): boolean {
  return status === 'BLOCKED';
}

function unserved(route: KubeObject): string {
  const hosts = hostsNamedBy(route).filter((host) => host !== '*');
  return `It serves no request${hosts.length > 0 ? ` for ${listed(hosts, 'or', 3)}` : ''}.`;
}
