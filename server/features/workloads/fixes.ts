import { type Origin, withValueAt } from '../../model/field.ts';
import type { Fix } from '../../model/findings.ts';
import { authoredPart, type KubeObject } from '../../model/object.ts';
import { formatSelector, labelsOfSelector, type Selector } from '../../model/selector.ts';

export function fixBySetting({ object, path }: Origin, value: unknown, title: string, description: string): Fix {
  return { title, description, objects: [withValueAt(authoredPart(object), path, value)], deletions: [] };
}

/** Nothing where a Service cannot hold that selector, or would select nothing with it. */
export function selectorFix(service: KubeObject, selector: Selector | undefined, description: string): Fix | undefined {
  const labels = selector?.length ? labelsOfSelector(selector) : undefined;
  const place = { object: service, path: ['spec', 'selector'] };
  return selector && labels && fixBySetting(place, labels, `Select ${formatSelector(selector)}`, description);
}
