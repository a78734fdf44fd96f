import { Field, type FieldPath } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { type KubeObject, namespacedName } from '../../../../common/object.ts';
import { type Edit, versionsOf } from '../../../model/claim.ts';
import type { Comparison } from '../../../model/effect.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';

export const EXTERNAL_DNS = 'metadata.annotations[external-dns.*]';
export const CHECK_DNS = { [EXTERNAL_DNS]: 'Check where the DNS records of its hosts will point.' };
export const CHECK_CERTIFICATE = 'Check that the certificate exists and covers its hosts.';

/** The gateways that a route is bound to, as `namespace/name`. */
type GatewaysOf = (route: KubeObject) => readonly string[];

/** Such a route is in no table, yet its Gateway may well exist: in a chart, or in another repository. */
export function lacksGateway(
  edit: Edit,
  { before, after }: Comparison,
  gatewaysOf: GatewaysOf,
  isMissing: (snapshot: Snapshot, gateway: string) => boolean,
): string | undefined {
  const missing = versionsOf(edit)
    .flatMap(gatewaysOf)
    .find((name) => isMissing(before, name) && isMissing(after, name));
  return missing && `its Gateway ${missing} is not in view, so its requests were not compared`;
}

export function hasNoRoutes(
  { before }: Edit,
  routes: readonly KubeObject[],
  gatewaysOf: GatewaysOf,
): string | undefined {
  return !before || routes.some((route) => gatewaysOf(route).includes(namespacedName(before)))
    ? undefined
    : 'no route in view uses it, so there were no requests to compare';
}

export function changesOtherProtocols({ before, after }: Edit, list: string, protocol: FieldPath): string | undefined {
  const isHttp = (item: Field): boolean =>
    /^(HTTP[S2]?|GRPC(-WEB)?)$/i.test(item.at(...protocol).text() ?? '') &&
    !/passthrough$/i.test(item.at('tls', 'mode').text() ?? '');
  const [was, is] = [before, after].map((gateway) =>
    (gateway ? Field.of(gateway, 'spec', list).items() : []).filter((item) => !isHttp(item)).map(({ value }) => value),
  );
  return sameJson(was, is) ? undefined : `its ${list} for TCP, UDP or TLS are not modelled`;
}
