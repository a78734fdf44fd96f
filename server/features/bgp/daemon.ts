import { UserError } from '../../../common/errors.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { Finding } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { explainCoverage, isComplete } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Prefix, parsePrefix } from './address.ts';
import { report } from './catalogue.ts';
import { containerOf, type Flag, flagOf } from './flags.ts';
import type { Sourced } from './merge/merged.ts';
import { quoted } from './wording.ts';

/** How frr-k8s runs, as far as that shapes frr.conf. */
export interface Daemon {
  readonly daemonSet: KubeObject | undefined;
  /** The only namespace that it reads. Without a DaemonSet to say, every namespace counts. */
  readonly namespace: string | undefined;
  readonly logLevel: Sourced<string>;
  readonly alwaysBlock: Sourced<readonly Prefix[]>;
  /** Set if its DaemonSet, and so its namespace and always-block ranges, could not be read. */
  readonly gap: Gap | undefined;
  readonly faults: readonly Finding[];
}

// Remembered apart from `daemonOf`, so that a change to another DaemonSet does not recompute every node's frr.conf.
const daemonSetOf = derive((snapshot: Snapshot): KubeObject | undefined =>
  snapshot.list(Kind.DaemonSet).find((object) => {
    const labels = Field.of(object, 'spec', 'template', 'metadata', 'labels');
    return labels.at('app.kubernetes.io/component').text() === 'frr-k8s';
  }),
);

export const daemonOf = derive((snapshot: Snapshot): Daemon => {
  const daemonSet = daemonSetOf(snapshot);
  const container = daemonSet && containerOf(Field.of(daemonSet), 'controller');
  const flag = (name: string): Flag | undefined => container && flagOf(container, name);
  const namespace = flag('namespace')?.value || daemonSet?.metadata.namespace;
  const given = snapshot.setting('alwaysBlock');
  const coverage = snapshot.coverage(Kind.DaemonSet);
  const isKnown = given !== undefined || daemonSet !== undefined || isComplete(coverage);
  return {
    daemonSet,
    namespace,
    logLevel: logLevelOf(snapshot, namespace, flag('log-level')),
    ...(given ? givenRanges(given) : flaggedRanges(flag('always-block'))),
    gap: isKnown
      ? undefined
      : {
          cause: 'NOT_READ',
          reason: `The daemon's namespace and always-block ranges are not known: ${explainCoverage(coverage, Kind.DaemonSet)}.`,
        },
  };
});

function logLevelOf(snapshot: Snapshot, namespace: string | undefined, flag: Flag | undefined): Sourced<string> {
  const config = snapshot.list(Kind.FrrK8sConfiguration, namespace).find(({ metadata }) => metadata.name === 'config');
  const field = config && Field.of(config, 'spec', 'logLevel');
  const level = field?.text();
  if (field && level) return { value: level, origins: [field] };
  return flag ? { value: flag.value, origins: [flag.origin] } : { value: 'info', origins: [] };
}

function givenRanges(texts: readonly string[]): Pick<Daemon, 'alwaysBlock' | 'faults'> {
  const value = texts.map((text) => {
    const range = parsePrefix(text.trim());
    if (range) return range;
    throw new UserError('BAD_INPUT', `The always-block range ${quoted(text)} is not a CIDR such as 10.96.0.0/12.`);
  });
  return { alwaysBlock: { value, origins: [] }, faults: [] };
}

function flaggedRanges(flag: Flag | undefined): Pick<Daemon, 'alwaysBlock' | 'faults'> {
  if (!flag?.value) return { alwaysBlock: { value: [], origins: [] }, faults: [] };
  const texts = flag.value.split(',').map((text) => text.trim());
  const faults = texts
    .filter((text) => !parsePrefix(text))
    .map((text) =>
      report('bgp/invalid-always-block', flag.origin, {
        message: `${quoted(text)} in --always-block is not a CIDR, so the daemon does not start.`,
        subject: text,
      }),
    );
  return { alwaysBlock: { value: texts.flatMap((text) => parsePrefix(text) ?? []), origins: [flag.origin] }, faults };
}
