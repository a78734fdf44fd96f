import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { targetPortOn } from '../../../mesh/ports.ts';
import { isSelectedBy, refusalOf } from './admission.ts';
import { allowlistOf, isRange } from './allowlist.ts';
import { portsOf, portsUsed, serviceOf } from './backends.ts';
import { report } from './catalogue.ts';
import { readRoute } from './route.ts';
import { routersIn } from './routers.ts';
import { hostAt } from './tables.ts';

/** Some router selects the Route, and admits it. */
export function checkAdmitted(snapshot: Snapshot, route: KubeObject): Finding[] {
  const selecting = routersIn(snapshot).filter((router) => isSelectedBy(snapshot, router, route));
  const [router] = selecting;
  if (!router) {
    const message = `${describeObject(route)} serves nothing, as its labels fit no router’s selectors.`;
    return [report('openshift/route-not-selected', Field.of(route, 'metadata', 'labels'), { message })];
  }
  const refusal = refusalOf(snapshot, router, route);
  if (!refusal || selecting.some((it) => !refusalOf(snapshot, it, route))) return [];
  const { origin, reason, rival } = refusal;
  // Wildcards may well be allowed by an IngressController that is kept elsewhere.
  if (router.isAssumed && origin.path.includes('wildcardPolicy')) return [];
  const host = hostAt(snapshot, router, route);
  return [
    report(rival ? 'openshift/host-already-claimed' : 'openshift/route-not-admitted', origin, {
      subject: host,
      message: `${describeObject(route)} is not admitted for ${host}${readRoute(route).path}. ${reason}`,
      related: rival ? [Field.of(rival, 'spec', 'host')] : [],
    }),
  ];
}

export function checkTargetPort(snapshot: Snapshot, route: KubeObject): Finding[] {
  const wanted = Field.of(route, 'spec', 'port', 'targetPort');
  if (!wanted.exists || hasPlaceholder(`${wanted.value}`)) return [];
  const spellingOf = (port: Field): string | number | undefined =>
    port.at('name').text() ?? targetPortOn(undefined, port);
  return readRoute(route)
    .destinations.flatMap((it) => serviceOf(snapshot, it) ?? [])
    .filter((service) => portsUsed(snapshot, route, service).length === 0)
    .map((service) => {
      const ports = portsOf(service);
      const own = ports.find((it) => `${it.at('port').value}` === `${wanted.value}`);
      const choices = (own ? [own] : ports).flatMap((it) => spellingOf(it) ?? []);
      const fact = own
        ? `${wanted.value} is the port of ${describeObject(service)} itself, and a Route needs its name or the pods’ port`
        : `${describeObject(service)} has no target port ${wanted.value}`;
      return report('openshift/target-port-not-found', wanted, {
        subject: `${service.metadata.name}:${wanted.value}`,
        message: `${describeObject(route)} cannot reach its backend: ${fact}.${choices.length > 0 ? ` Write ${listed(choices.map(String), 'or')}.` : ''}`,
        fixes: choices
          .slice(0, 3)
          .flatMap((it) => fixBySetting(`Use ${it}`, 'Sends the Route’s requests to that port.', [wanted, it])),
      });
    });
}

export function checkAllowlist(_: Snapshot, route: KubeObject): Finding[] {
  const list = allowlistOf(route);
  if (!list || (!list.isPadded && list.invalid.length === 0)) return [];
  const { field, ranges, invalid, isPadded } = list;
  const cause = isPadded
    ? 'has white space at its start or end'
    : `cannot be read at ${listed(
        invalid.map((it) => `"${it}"`),
        'and',
        3,
      )}`;
  const effect = ranges.length > 0 ? `only ${listed(ranges, 'and', 3)} may connect` : 'anyone may connect';
  const meant =
    field
      .text()
      ?.split(/[\s,;]+/)
      .filter(Boolean) ?? [];
  return [
    report('openshift/allowlist-invalid', field, {
      message: `The allow list of ${describeObject(route)} ${cause}, so ${effect}.`,
      fixes:
        meant.length > 0 && meant.every(isRange)
          ? fixBySetting('Separate them by spaces', 'Lets in just the addresses that are listed.', [
              field,
              meant.join(' '),
            ])
          : [],
    }),
  ];
}
