import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, type Labels } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { labelValue } from '../../../../model/kube/selector.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { pathCondition } from '../../table/conditions.ts';
import { implicitRow } from '../../table/rows.ts';
import type { HostTable, Row } from '../../table/types.ts';
import { ISTIO_ROOT_NAMESPACE } from './names.ts';

const ROUTE_PATCHES = ['ROUTE_CONFIGURATION', 'VIRTUAL_HOST', 'HTTP_ROUTE'];

/** A direct response put ahead of the routes is modelled. Any other patch to them makes the table unknown. */
export function withEnvoyFilters(snapshot: Snapshot, table: HostTable, podNamespaces: readonly string[]): HostTable {
  const filters =
    table.entry.type === 'MESH'
      ? snapshot.list(Kind.EnvoyFilter)
      : [...new Set([ISTIO_ROOT_NAMESPACE, ...podNamespaces])].flatMap((it) => snapshot.list(Kind.EnvoyFilter, it));
  const patches = filters
    .filter((filter) => maySelect(filter, table.entry.podSelector))
    .flatMap((filter) => Field.of(filter, 'spec', 'configPatches').items())
    .filter((patch) => patchesRoutesOf(patch, table));
  if (patches.length === 0) return table;
  const opaque = patches.find((patch) => table.entry.type === 'MESH' || !directResponseRow(patch));
  const unknown = opaque && `${describeObject(opaque.object)} patches the routes of this host, which is not modelled.`;
  const added = table.entry.type === 'MESH' ? [] : patches.flatMap((patch) => directResponseRow(patch) ?? []);
  return { ...table, rows: [...added, ...table.rows], unknown: table.unknown ?? unknown };
}

export function isModelledFilter(filter: KubeObject): boolean {
  return Field.of(filter, 'spec', 'configPatches').items().every(directResponseRow);
}

function maySelect(filter: KubeObject, podLabels: Labels | undefined): boolean {
  const wanted = Object.entries(Field.of(filter, 'spec', 'workloadSelector', 'labels').textMap());
  return wanted.every(([key, value]) => (labelValue(podLabels, key) ?? value) === value);
}

function patchesRoutesOf(patch: Field, { entry, virtualHost, port, servicePorts }: HostTable): boolean {
  const context = patch.at('match', 'context').text() ?? 'ANY';
  const configuration = patch.at('match', 'routeConfiguration');
  const [name, namedPort] = configuration.at('vhost', 'name').text()?.split(':') ?? [];
  const fitsPort = (it: number | undefined): boolean => !it || !port || [port, ...servicePorts].includes(it);
  return (
    ROUTE_PATCHES.includes(patch.at('applyTo').text() ?? '') &&
    ['ANY', entry.type === 'MESH' ? 'SIDECAR_OUTBOUND' : 'GATEWAY'].includes(context) &&
    fitsPort(configuration.at('portNumber').number()) &&
    fitsPort(Number(namedPort)) &&
    (!name || name === virtualHost)
  );
}

function directResponseRow(patch: Field): Row | undefined {
  const value = patch.at('patch', 'value');
  const status = (value.at('direct_response').exists ? value.at('direct_response') : value.at('directResponse'))
    .at('status')
    .number();
  const operation = patch.at('patch', 'operation').text();
  const goesFirst =
    operation === 'INSERT_FIRST' ||
    (operation === 'INSERT_BEFORE' && !patch.at('match', 'routeConfiguration', 'vhost', 'route', 'name').exists);
  const [only, ...others] = value.at('match').entries();
  const path = only?.[1].text();
  if (!status || !goesFirst || !only || !path || others.length > 0 || !['path', 'prefix'].includes(only[0])) {
    return undefined;
  }
  const row = implicitRow('ISTIO', patch, 'direct response', {
    type: 'respond',
    status,
    reason: 'An EnvoyFilter answers.',
  });
  const condition = pathCondition({ type: only[0] === 'path' ? 'exact' : 'prefix', value: path });
  return { ...row, match: { origin: patch, conditions: [condition] } };
}
