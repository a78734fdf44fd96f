import type { KubeObject } from '../../../common/object.ts';
import type { Fix } from '../../model/findings.ts';
import { fixBySetting } from '../../model/fixes.ts';
import { formatSelector, labelsOfSelector, type Selector } from '../../model/kube/selector.ts';

/** Nothing where a Service cannot hold that selector, or would select nothing with it. */
export function selectorFix(service: KubeObject, selector: Selector | undefined, description: string): Fix | undefined {
  const labels = selector?.length ? labelsOfSelector(selector) : undefined;
  const place = { object: service, path: ['spec', 'selector'] };
  return selector && labels && fixBySetting(`Select ${formatSelector(selector)}`, description, [place, labels])[0];
}
