// How a proxy's workload is started.
import type { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { podTemplateOf } from '../../workloads/templates.ts';

export const CONTROLLER_KINDS = [Kind.Deployment, Kind.DaemonSet, Kind.StatefulSet];

export function workloadsIn(snapshot: Snapshot): KubeObject[] {
  return CONTROLLER_KINDS.flatMap((kind) => snapshot.list(kind));
}

export function containersOf(workload: KubeObject): Field[] {
  return podTemplateOf(workload)?.spec.at('containers').items() ?? [];
}

export function argumentsOf(container: Field): string[] {
  return [...container.at('command').texts(), ...container.at('args').texts()];
}

/** Those whose value is written out. */
export function variablesOf(container: Field): [name: string, value: string][] {
  return container
    .at('env')
    .items()
    .flatMap((it): [string, string][] => {
      const [name, value] = [it.at('name').text(), it.at('value').text()];
      return name && value !== undefined ? [[name, value]] : [];
    });
}

/** By name, without the dashes. One with no value is `true`. */
export function flagsOf(words: readonly string[]): Map<string, string> {
  return new Map(
    words.flatMap((word, index): [string, string][] => {
      const [, name, value] = /^--([^=]+)(?:=(.*))?$/.exec(word) ?? [];
      const next = words[index + 1];
      return name ? [[name, value ?? (next === undefined || next.startsWith('-') ? 'true' : next)]] : [];
    }),
  );
}
