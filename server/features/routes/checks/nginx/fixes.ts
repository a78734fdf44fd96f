import { Field } from '../../../../../common/field.ts';
import { nearMatch } from '../../../../../common/text.ts';
import type { Fix } from '../../../../model/findings.ts';
import { type FieldEdit, fixBySetting } from '../../../../model/fixes.ts';
import { ANNOTATION_TYPES } from '../../apis/ingress/nginx/annotation-types.ts';
import type { Annotation } from '../../apis/ingress/nginx/annotations.ts';
import type { NginxIngress, NginxPath } from '../../apis/ingress/nginx/ingresses.ts';

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };

export function annotationField({ object, settings }: NginxIngress, name: string): Field {
  return Field.of(object, 'metadata', 'annotations', `${settings.prefix}/${name}`);
}

/** For a name that is misspelt, or a value that is written as other programs take it. */
export function respelling(ingress: NginxIngress, { name, value, field, type }: Annotation): Fix[] {
  if (!type) {
    const meant = nearMatch(name, ANNOTATION_TYPES.keys());
    return meant && !ingress.annotations.has(meant)
      ? fixBySetting(
          `Use ${meant}`,
          'Renames the annotation.',
          [field, undefined],
          [annotationField(ingress, meant), value],
        )
      : [];
  }
  const isDuration = /^Seconds/.test(type.explanation);
  const spellings = [
    value.replace(/^(yes|on|enabled?)$/i, 'true').replace(/^(no|off|disabled?)$/i, 'false'),
    value.replace(/^true$/i, 'on').replace(/^false$/i, 'off'),
    isDuration ? value.replace(/^(\d+)([smh])$/, (_, count, unit) => `${count * (SECONDS[unit] ?? 1)}`) : value,
    value.replace(/^(\d+) *%$/, '$1'),
    value.replace(/^(\d+) *([kmg])i?b?$/i, '$1$2').toLowerCase(),
    value.toUpperCase(),
    name.endsWith('-range')
      ? value
          .split(/[;,\s]+/)
          .filter(Boolean)
          .join()
      : value,
    name === 'rewrite-target' ? value.replace(/\$\{(\d)\}/g, '$$$1') : value,
  ];
  const meant = type.rule?.accepts(value) ? undefined : spellings.find((it) => type.rule?.accepts(it));
  return meant ? fixBySetting(`Write "${meant}"`, 'Spells the value as ingress-nginx reads it.', [field, meant]) : [];
}

/** A rule must keep at least one path. */
export function removal({ field: { object, path }, text }: NginxPath): Fix[] {
  const list = Field.of(object, ...path.slice(0, -1));
  const others = list.items().flatMap(({ value }, index) => (index === path.at(-1) ? [] : [value]));
  return others.length > 0 ? fixBySetting(`Remove the path ${text}`, 'The other one stays.', [list, others]) : [];
}

export function asRegex({ field }: NginxPath, pattern: string): FieldEdit[] {
  return [
    [field.at('path'), pattern],
    [field.at('pathType'), 'ImplementationSpecific'],
  ];
}

export function isPlainText({ text }: NginxPath): boolean {
  return /^[\w./-]*$/.test(text);
}
