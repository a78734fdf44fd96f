import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import type { Origin } from '../../../../common/field.ts';
import { describeObject, keyOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { authoredOrigin } from '../../../model/provenance.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { readIngressSpec } from '../ingress.ts';
import { authorOf } from '../ownership.ts';

/** A domain template without the namespace can give one host to hundreds of Services. */
const MAX_RIVALS = 10;

export function checkHostConflicts(snapshot: Snapshot): Finding[] {
  const listings = snapshot
    .list(Kind.KnativeIngress)
    .flatMap((ingress) =>
      readIngressSpec(ingress).rules.flatMap(({ field, hosts, visibility }) =>
        hosts.map((host, index) => ({ ingress, host, visibility, field, index })),
      ),
    );
  const byHost = groupBy(listings, ({ host, visibility }) => `${visibility} ${host.toLowerCase()}`);
  return [...byHost.values()]
    .filter((group) => group.length > 1)
    .flatMap((group) => {
      const parties = uniqueBy(group, ({ ingress }) => keyOf(ingress)).map(({ ingress, field, index }): Origin => {
        const author = authorOf(snapshot, ingress);
        return author === ingress ? field.at('hosts', index) : { object: author, path: ['metadata', 'name'] };
      });
      const host = group[0]?.host;
      return (parties.length > 1 ? parties : []).map((origin) => {
        const related = parties.slice(0, MAX_RIVALS + 1).filter((other) => other !== origin);
        const rivals = listed(related.map((other) => describeObject(authoredOrigin(other).object)));
        const message = `${host} is also served by ${rivals}. One Knative Ingress hides or blocks the other, so keep the host in only one.`;
        return report('knative/host-conflict', origin, { message, subject: host, related });
      });
    });
}
