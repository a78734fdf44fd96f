import { groupBy } from '../../../model/collections.ts';
import { Field } from '../../../model/field.ts';
import { Kind } from '../../../model/kinds.ts';
import type { KubeObject } from '../../../model/object.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { pathTestOf } from './conditions.ts';
import { httpsRedirectRow } from './implicit.ts';
import { type KnativePath, knativeClassOf, readKnativeIngress } from './knative-ingress.ts';
import { ageRank, FIRST_BY_NAME, LISTED_FIRST, namespacedName, OLDER, ranked } from './ranking.ts';
import { objectsCovering } from './route-index.ts';
import type { Criterion, HostTable, Row } from './types.ts';

const RANKING_CLASSES = ['contour', 'gateway-api'];
const CRITERIA: readonly Criterion[] = [
  { reason: 'has a longer path' },
  { reason: 'has more header conditions' },
  { ...OLDER, assumption: 'Of two Knative Ingresses on one host, the older comes first; the other may be refused.' },
  FIRST_BY_NAME,
  LISTED_FIRST,
];

/** Knative Ingresses traced from their spec. Those of Istio's class are in the table as their VirtualServices. */
export function knativeTables(snapshot: Snapshot, host: string): HostTable[] {
  const paths = objectsCovering(snapshot, host, Kind.KnativeIngress)
    .filter((ingress) => !['', 'istio'].includes(knativeClassOf(ingress)))
    .flatMap(readKnativeIngress)
    .filter(({ hosts }) => hosts.includes(host));
  const byEntry = groupBy(paths, (path) => `knative:${classOf(path)}${path.internal ? ':local' : ''}`);
  return [...byEntry].flatMap(([gateway, members]) => {
    const first = members[0] as KnativePath;
    const { internal } = first;
    const label = `Knative ${classOf(first)} ${internal ? 'cluster-local ' : ''}ingress`;
    const rows = ranked(members.map(rowOf));
    const ingresses = rows.map(({ owner }) => owner);
    const redirect = ingresses.map((it) => Field.of(it, 'spec', 'httpOption')).find((it) => it.text() === 'Redirected');
    const table = {
      entry: { id: gateway, type: 'KNATIVE_CLASS', gateway, label, internal } as const,
      servicePorts: [],
      virtualHost: host,
      criteria: CRITERIA,
      leftOut: [],
      assumptions: [],
    };
    const plain = redirect && !internal ? [httpsRedirectRow('KNATIVE', redirect)] : rows;
    const secure = ingresses.some((ingress) => hasTlsFor(ingress, host));
    return [
      { ...table, scheme: 'http', port: 80, rows: plain } as const,
      ...(secure ? [{ ...table, scheme: 'https', port: 443, rows } as const] : []),
    ];
  });
}

function classOf({ rule }: KnativePath): string {
  return knativeClassOf(rule.origin.object);
}

function rowOf(path: KnativePath, position: number): Row {
  const { rule, match } = path;
  const owner = rule.origin.object;
  const prefix = pathTestOf(match);
  const length = prefix && prefix.type !== 'present' ? prefix.value.length : 0;
  const specificity = RANKING_CLASSES.includes(classOf(path)) ? [-length, -match.conditions.length] : [0, 0];
  return { rule, match, owner, rank: [...specificity, ageRank(owner), namespacedName(owner), position] };
}

function hasTlsFor(ingress: KubeObject, host: string): boolean {
  return Field.of(ingress, 'spec', 'tls')
    .items()
    .some((tls) => tls.at('hosts').texts().includes(host));
}
