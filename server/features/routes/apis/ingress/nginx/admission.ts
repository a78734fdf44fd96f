// What the admission webhook refuses in one Ingress, and what becomes of such an Ingress where there is no webhook.
import type { Field } from '../../../../../../common/field.ts';
import { hasPlaceholder } from '../../../../../model/kube/placeholders.ts';
import { isSnippet, RISKS, riskOf } from './annotation-types.ts';
import { type Annotation, describeBadValue } from './annotations.ts';
import type { Settings } from './settings.ts';
import { itemsOf } from './values.ts';

export interface Refusal {
  readonly about: 'PATH' | 'PERMISSION' | 'VALUE';
  readonly field: Field;
  /** A sentence. */
  readonly reason: string;
  /** The controller itself leaves the whole Ingress out. */
  readonly drops: boolean;
}

const FORBIDDEN_IN_PATHS = /\/etc\/(nginx|passwd)|\/var\/run\/secrets|_by_lua/;

/** `path` is an item of a rule's `paths`. */
export function refusalsOfPath(path: Field, { strictPaths }: Settings): Refusal[] {
  const [field, type] = [path.at('path'), path.at('pathType').text()];
  const text = field.text() ?? '';
  const forbidden = FORBIDDEN_IN_PATHS.exec(text)?.[0];
  if (forbidden) return [{ about: 'PATH', field, reason: `No path may hold \`${forbidden}\`.`, drops: true }];
  if (!strictPaths || (type !== 'Exact' && type !== 'Prefix') || strictPaths.test(text) || hasPlaceholder(text))
    return [];
  const stray = [...text].find((character) => !strictPaths.test(character));
  const reason = `The path \`${text}\` is of type ${type}, and so may not hold \`${stray}\`.`;
  return [{ about: 'PATH', field, reason, drops: false }];
}

export function refusalsOfAnnotation(annotation: Annotation, settings: Settings): Refusal[] {
  const { name, value, field, type, hasBadValue } = annotation;
  const { keys, source, allowsSnippets, riskLevel } = settings;
  const risk = riskOf(name);
  const isTooRisky = RISKS.indexOf(risk) > RISKS.indexOf(riskLevel);
  const word = itemsOf(keys.get('annotation-value-word-blocklist')?.value).find((it) => value.includes(it));
  const needs = [
    ...(isSnippet(name) && !allowsSnippets ? ['`allow-snippet-annotations: "true"`'] : []),
    ...(isTooRisky ? [`\`annotations-risk-level: ${risk}\``] : []),
  ];
  if (word) {
    const reason = `The value of ${name} holds \`${word}\`, a word that the controller’s ConfigMap blocks.`;
    return [{ about: 'PERMISSION', field, reason, drops: true }];
  }
  if (needs.length > 0) {
    const reason = `The annotation ${name} needs ${needs.join(' and ')} in the controller’s ConfigMap.`;
    // Whoever writes a snippet has most likely allowed it, in a ConfigMap that is not in view.
    return [{ about: 'PERMISSION', field, reason, drops: isTooRisky && source !== undefined }];
  }
  return hasBadValue && type?.onBadValue === 'REFUSED'
    ? [{ about: 'VALUE', field, reason: describeBadValue(annotation), drops: true }]
    : [];
}
