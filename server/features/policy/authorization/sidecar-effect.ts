// Requests are compared for the hosts in view. What a Sidecar's list of hosts means for all others is told here.
import { groupBy, without } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, keyOf, refOf } from '../../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../../common/text.ts';
import { type Edit, versionsOf } from '../../../model/claim.ts';
import type { Comparison, Effect } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { MeshPod } from '../../mesh/pods.ts';
import { scopeOf, sidecarResourceFor } from '../../mesh/visibility.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import { describeSites, type KeptSidecar, keptSidecars, type Site, settingsAtStake } from './sites.ts';

/** Workloads whose sidecars import other hosts than they did. */
export interface ImportChange {
  readonly sites: readonly Site[];
  readonly from: readonly string[];
  readonly to: readonly string[];
}

const EVERY_HOST = '*/*';

export const sidecarHostsEffect: Effect<ImportChange> = {
  id: 'sidecarHosts',
  title: 'Hosts that sidecars see',
  compare: (comparison) => {
    const { before, after } = comparison;
    const resources = settingsAtStake(comparison, Kind.Sidecar);
    const changes = keptSidecars(comparison, resources)
      .map(({ site, was, is }) => ({ site, from: importsOf(before, was), to: importsOf(after, is) }))
      .filter(({ from, to }) => `${from}` !== `${to}`);
    return [...groupBy(changes, ({ from, to }) => `${from} ${to}`).values()].map((alike) => {
      const { from, to } = alike[0] as (typeof changes)[number];
      return { sites: alike.map(({ site }) => site), from, to };
    });
  },
  headline: (changes) =>
    counted(changes.flatMap(({ sites }) => sites).length, 'workload sees other hosts', 'workloads see other hosts'),
  describe: (changes) => changes.map(describeChange),
  gaps: (_, comparison) =>
    keptSidecars(comparison, settingsAtStake(comparison, Kind.Sidecar)).flatMap((sidecar): Gap[] => {
      const [was, is] = resourcesOf(comparison, sidecar).map((it) => it && keyOf(it));
      const isMoved =
        was !== is && !sameJson(podTemplateOf(sidecar.was.object)?.labels, podTemplateOf(sidecar.is.object)?.labels);
      const why = isMoved && whyNotTold(comparison, sidecar);
      const { owner } = sidecar.site;
      const reason = `The labels of ${describeObject(owner)} give it another Sidecar, and ${why}.`;
      return why ? [{ cause: 'NOT_MODELLED', reason, object: refOf(owner) }] : [];
    }),
};

export function blindSpotOfSidecar(edit: Edit, comparison: Comparison): string | undefined {
  const keys = versionsOf(edit).map(keyOf);
  const bound = keptSidecars(comparison, versionsOf(edit)).filter((sidecar) =>
    resourcesOf(comparison, sidecar).some((it) => it && keys.includes(keyOf(it))),
  );
  if (bound.length === 0) return 'it binds no sidecar in view, so no request was compared';
  return bound.map((it) => whyNotTold(comparison, it)).find(Boolean);
}

/** Why the effect and the requests that move do not tell all that changes for a sidecar. */
function whyNotTold(comparison: Comparison, sidecar: KeptSidecar): string | undefined {
  const [old, now] = resourcesOf(comparison, sidecar).map((it) => (it ? Field.of(it, 'spec').record() : undefined));
  const [rest, newRest] = [old, now].map(({ egress, workloadSelector, ...others } = {}) => others);
  if (!sameJson(rest, newRest) || !resourcesOf(comparison, sidecar).every((it) => !it || listsOnlyHosts(it)))
    return 'settings other than one list of hosts were compared only for the callers and hosts in view';
  const [from, to] = [importsOf(comparison.before, sidecar.was), importsOf(comparison.after, sidecar.is)];
  const excluded = without(to, from).filter((it) => it.startsWith('~'));
  const lost = to.includes(EVERY_HOST) ? [] : without(from, to).filter((it) => !it.startsWith('~'));
  const { outboundMode } = scopeOf(comparison.after, { ...sidecar.is, type: 'SIDECAR' }, undefined);
  // Whoever listed a host expected calls to it.
  const missed = [...excluded, ...lost.filter((it) => outboundMode === 'REGISTRY_ONLY' || it !== EVERY_HOST)];
  return missed.length > 0 ? `calls to ${listed(missed)} were compared only for the hosts in view` : undefined;
}

function resourcesOf({ before, after }: Comparison, { was, is }: KeptSidecar): (KubeObject | undefined)[] {
  return [resourceOf(before, was), resourceOf(after, is)];
}

function resourceOf(snapshot: Snapshot, pod: MeshPod): KubeObject | undefined {
  return sidecarResourceFor(snapshot, { ...pod, type: 'SIDECAR' });
}

function listsOnlyHosts(resource: KubeObject): boolean {
  const listeners = Field.of(resource, 'spec', 'egress').items();
  return listeners.length <= 1 && listeners.every((it) => it.entries().length === 1);
}

function importsOf(snapshot: Snapshot, pod: MeshPod): string[] {
  const resource = resourceOf(snapshot, pod);
  const listeners = resource ? Field.of(resource, 'spec', 'egress').items() : [];
  return listeners.length > 0 ? sortedUnique(listeners.flatMap((it) => it.at('hosts').texts())) : [EVERY_HOST];
}

function describeChange({ sites, from, to }: ImportChange): string {
  const quoted = (hosts: readonly string[]): string =>
    listed(
      hosts.map((it) => `\`${it}\``),
      'and',
      Infinity,
    );
  const [gained, lost] = [without(to, from), without(from, to)];
  const who = `The sidecars of ${describeSites(sites)}`;
  if (lost.includes(EVERY_HOST))
    return `${who} import only ${quoted(to)}. A call to any other host, also one that is not in view, gets no routes and no mutual TLS.`;
  const clauses = [
    ...(gained.length > 0 ? [`newly import ${quoted(gained)}`] : []),
    ...(lost.length > 0 ? [`no longer list ${quoted(lost)}`] : []),
  ];
  return `${who} ${clauses.join(', and ')}.`;
}
