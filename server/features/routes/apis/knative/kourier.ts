// https://github.com/knative-extensions/net-kourier/blob/37a0ffb/pkg/generator/ingress_translator.go

import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { isChangedByDraft } from '../../../../model/snapshot/draft.ts';
import { isAbsent } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { knativeServiceNamed } from '../../../knative/implied.ts';
import { pathsOf } from '../../../knative/ingress.ts';
import { kourierRanksPaths, namedTargetPortOf, sharedCertificateOf } from '../../../knative/kourier.ts';
import { oldestFirst } from '../../../mesh/visibility.ts';
import { lacksEndpoints } from '../../table/backing.ts';
import { pathTestOf } from '../../table/conditions.ts';
import type { ProxyModel } from '../../table/extension-points.ts';
import { ranked } from '../../table/ranking.ts';
import type { HostTable, LeftOut, Row, Rule } from '../../table/types.ts';
import { readKnativeIngress } from './paths.ts';
import { tablesOfPaths } from './tables.ts';

const EARLIER_VERSION = 'Kourier has programmed no earlier version of the Ingress, which would go on serving.';

export const kourier: ProxyModel = {
  api: 'KNATIVE',
  controller: /^kourier$/,
  sharedSettingsIn: (snapshot) => [kourierRanksPaths(snapshot), sharedCertificateOf(snapshot) !== undefined],
  adapt: (snapshot, tables, ingresses) => {
    const { entry, virtualHost: host } = tables[0] as HostTable;
    const obstacles = new Map(ingresses.map((it) => [it, whyNotProgrammed(snapshot, it)]));
    // One that runs in a cluster was programmed while its backends were there, and stays so.
    const keeper = oldestFirst(ingresses).find((it) => !obstacles.get(it) || it.metadata.uid);
    const leftOut = ingresses
      .filter((it) => it !== keeper)
      .map(
        (it): LeftOut => ({
          origin: Field.of(it, 'spec', 'rules'),
          reason: obstacles.get(it) ?? `Kourier refuses it, as ${describeObject(keeper ?? it)} has the host already.`,
        }),
      );
    if (!keeper) return tables.map((table) => ({ ...table, rows: [], leftOut, assumptions: [EARLIER_VERSION] }));

    const paths = readKnativeIngress(keeper).filter((it) => it.hosts.includes(host) && it.internal === entry.internal);
    const isStuck = obstacles.get(keeper) && isChangedByDraft(snapshot, keeper);
    const asRead = perObject((rule: Rule) => withNamedPortsFailing(snapshot, rule));
    const lengthOf = ({ match }: Row): number => {
      const test = kourierRanksPaths(snapshot) ? pathTestOf(match) : undefined;
      return test && 'value' in test ? test.value.length : 0;
    };
    return tablesOfPaths(snapshot, host, paths, !entry.internal && sharedCertificateOf(snapshot) !== undefined).map(
      (table) => ({
        ...table,
        rows: ranked(
          table.rows.map((row) =>
            row.rule.implicit ? row : { ...row, rule: asRead(row.rule), rank: row.rank.with(0, -lengthOf(row)) },
          ),
        ),
        leftOut,
        unknown: isStuck ? `${obstacles.get(keeper)} Its earlier version goes on serving.` : table.unknown,
      }),
    );
  },
};

/** A sentence. */
function whyNotProgrammed(snapshot: Snapshot, ingress: KubeObject): string | undefined {
  const faults = pathsOf(ingress)
    .flatMap(({ splits }) => splits)
    .filter(({ serviceNamespace, serviceName }) => !knativeServiceNamed(snapshot, serviceNamespace, serviceName))
    .flatMap(({ serviceNamespace: namespace, serviceName: name }) => {
      if (isAbsent(snapshot, Kind.Service, namespace, name)) return `Service ${namespace}/${name} does not exist`;
      return lacksEndpoints(snapshot, namespace, name) ? `Service ${namespace}/${name} has no ready endpoint` : [];
    });
  return faults[0] && `Kourier programs nothing of ${describeObject(ingress)}, as ${faults[0]}.`;
}

function withNamedPortsFailing(snapshot: Snapshot, rule: Rule): Rule {
  if (rule.action.type !== 'forward') return rule;
  const destinations = rule.action.destinations.map((it) => {
    const named = it.target.type === 'service' && namedTargetPortOf(snapshot, it.target, it.port);
    if (!named) return it;
    const reason = `The targetPort of ${describeObject(named.object)} is a name, and Kourier reads only a number.`;
    return { ...it, instead: { type: 'respond', status: 503, reason } as const };
  });
  return { ...rule, action: { type: 'forward', destinations } };
}
