import type { Field, Origin } from '../../../common/field.ts';

export interface Flag {
  readonly value: string;
  readonly origin: Origin;
}

/** The last use of a Go flag, which may have one dash or two, and its value after `=` or in the next word. */
export function flagOf(container: Field, name: string): Flag | undefined {
  const { origin, inline, next } = lastUse(container, name);
  const written = inline ?? next;
  if (!origin || written === undefined) return undefined;
  const value = written.replace(/\$\((\w+)\)/g, (reference, variable) => variableOf(container, variable) ?? reference);
  return value.includes('$(') ? undefined : { value, origin };
}

/** A boolean flag never takes the next word. */
export function isSwitchedOn(container: Field, name: string): boolean {
  const { origin, inline = 'true' } = lastUse(container, name);
  return origin !== undefined && /^(1|t|true)$/i.test(inline);
}

export function variableOf(container: Field, name: string): string | undefined {
  const variables = container.at('env').items();
  const variable = variables.findLast((candidate) => candidate.at('name').text() === name);
  const isNamespace = variable?.at('valueFrom', 'fieldRef', 'fieldPath').text() === 'metadata.namespace';
  return isNamespace ? container.object.metadata.namespace : variable?.at('value').text();
}

function lastUse(container: Field, name: string): { origin?: Field; inline?: string; next?: string } {
  const words = [...container.at('command').items(), ...container.at('args').items()];
  const pattern = new RegExp(`^--?${name}(?:=(.*))?$`, 's');
  const index = words.findLastIndex((word) => pattern.test(word.text() ?? ''));
  const origin = words[index];
  return { origin, inline: pattern.exec(origin?.text() ?? '')?.[1], next: words[index + 1]?.text() };
}

export function containerOf(workload: Field, name: string): Field | undefined {
  const containers = workload.at('spec', 'template', 'spec', 'containers').items();
  return containers.find((container) => container.at('name').text() === name);
}
