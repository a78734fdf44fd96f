import { UserError } from '../../../../common/errors.ts';
import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { formatRequirement, readLabelSelector } from '../../../model/kube/selector.ts';
import { requireSelector } from '../../workloads/selectors/parse.ts';
import { type FormField, withFields } from './place.ts';

/** The whole node selector, in the syntax of `kubectl -l`. */
export const nodes: FormField = {
  read: (configuration) => selectorText(Field.of(configuration, 'spec', 'nodeSelector')),
  write(configuration, _, text): KubeObject {
    const selector = Field.of(configuration, 'spec', 'nodeSelector');
    const { matchLabels, matchExpressions } = selectorFor(selector, text);
    return withFields(
      configuration,
      [selector.at('matchLabels'), matchLabels],
      [selector.at('matchExpressions'), matchExpressions],
    );
  },
};

export function selectorText(selector: Field): string {
  const read = readLabelSelector(selector);
  if ('selector' in read) return read.selector.map(formatRequirement).join(', ');
  // Not empty, which would say that every node is selected.
  return JSON.stringify(selector.value);
}

/** What `selector` has as an expression stays one. */
export function selectorFor(selector: Field, text: string): { matchLabels: object; matchExpressions: object[] } {
  const written = selector.at('matchExpressions').items();
  const labels = new Map<string, string | undefined>();
  const expressions: object[] = [];
  for (const requirement of requireSelector(text)) {
    const { key, operator, values } = requirement;
    if (operator === 'Gt' || operator === 'Lt') {
      throw new UserError('BAD_INPUT', 'A node selector cannot compare with > or <. List the values with "in".');
    }
    const isExpression = labels.has(key) || written.some(({ value }) => sameJson(value, requirement));
    if (operator === 'In' && values.length === 1 && !isExpression) labels.set(key, values[0]);
    else expressions.push({ key, operator, ...(values.length > 0 && { values }) });
  }
  return { matchLabels: Object.fromEntries(labels), matchExpressions: expressions };
}
