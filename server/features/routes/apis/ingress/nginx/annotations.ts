// One Ingress's annotations, as a controller with some settings reads them.
import { Field } from '../../../../../../common/field.ts';
import type { KubeObject } from '../../../../../../common/object.ts';
import { didYouMean } from '../../../../../../common/text.ts';
import { hasPlaceholder } from '../../../../../model/kube/placeholders.ts';
import { ANNOTATION_TYPES, type AnnotationType, isSnippet } from './annotation-types.ts';
import type { Setting, SettingMap, Settings } from './settings.ts';
import { BOOLEAN, booleanOf, INTEGER, TARGET } from './values.ts';
import { variablesIn } from './variables.ts';

export interface Annotation extends Setting {
  /** After the prefix. */
  readonly name: string;
  /** Undefined for a name that ingress-nginx does not read. */
  readonly type: AnnotationType | undefined;
  /** Its type says what follows from that. */
  readonly hasBadValue: boolean;
  /** Why it has no effect, as a sentence. */
  readonly ignored: string | undefined;
  /** It is in force, to an effect that is not known. */
  readonly isOpen: boolean;
}

/** The keys of the ConfigMap that hold for every Ingress without the annotation of the same name. */
export const DEFAULTING_KEYS: readonly string[] = [
  'ssl-redirect',
  'force-ssl-redirect',
  'preserve-trailing-slash',
  'use-port-in-redirects',
  'relative-redirects',
  'whitelist-source-range',
  'denylist-source-range',
];

/** nginx fills its variables into these. */
export const WITH_VARIABLES: readonly string[] = ['rewrite-target', 'app-root', 'x-forwarded-prefix', 'upstream-vhost'];

/** An empty value counts as none, but in these it is a bad one. Under the older name `whitelist-…` it is none. */
const NEVER_EMPTY = /\/(allow|deny)list-source-range$/;

export function readAnnotations(ingress: KubeObject, settings: Settings): Map<string, Annotation> {
  const all = Field.of(ingress, 'metadata', 'annotations');
  const isWronglyEmpty = (key: string): boolean =>
    NEVER_EMPTY.test(key) && !all.at(key.replace('/allowlist-', '/whitelist-')).text();
  const own = Object.entries(all.textMap())
    .filter(([key, value]) => key.startsWith(`${settings.prefix}/`) && (value.trim() !== '' || isWronglyEmpty(key)))
    .map(([key, value]) => readAnnotation(key.slice(settings.prefix.length + 1), value.trim(), all.at(key), settings));
  return new Map(own.map((it) => [it.name, it]));
}

/** The annotations that count, over the ConfigMap's defaults. */
export function settingsInForce(annotations: ReadonlyMap<string, Annotation>, { keys }: Settings): SettingMap {
  return new Map<string, Setting>([
    ...[...keys].filter(([key]) => DEFAULTING_KEYS.includes(key) || key === 'custom-http-errors'),
    ...[...annotations].filter(([, { hasBadValue, ignored }]) => !hasBadValue && !ignored),
  ]);
}

export function describeBadValue({ name, type }: Annotation): string {
  return `The value of ${name} must be ${type?.rule?.expected}.`;
}

function readAnnotation(name: string, value: string, field: Field, settings: Settings): Annotation {
  const type = ANNOTATION_TYPES.get(name);
  const plain = { name, value, field, type, hasBadValue: false, ignored: undefined, isOpen: false };
  if (!type) {
    return {
      ...plain,
      ignored: `ingress-nginx has no annotation ${name}.${didYouMean(name, ANNOTATION_TYPES.keys())}`,
    };
  }
  const { rule, role, onBadValue } = type;
  // In `${1}`, someone means a group of the path, and no variable of a renderer.
  const isUnfilled = hasPlaceholder(value.replace(/\$\{\d\}/g, ''));
  if (rule && !isUnfilled && !rule.accepts(value)) {
    // Numbers, truth values and ranges are parsed even where nothing is validated.
    const isParsed = rule === BOOLEAN || rule === INTEGER;
    if (!settings.validatesValues && !isParsed && onBadValue !== 'DENIED')
      return { ...plain, isOpen: role === 'MODELLED' };
    const isIgnored = onBadValue === 'IGNORED' || (!settings.validatesValues && onBadValue === 'REFUSED');
    return { ...plain, hasBadValue: !isIgnored, ignored: isIgnored ? describeBadValue(plain) : undefined };
  }
  const ignored = whyUnused(name, value, settings);
  const isOpen =
    role === 'UNKNOWN'
      ? booleanOf(value) !== false
      : role === 'MODELLED' &&
        ((isUnfilled && (rule === BOOLEAN || rule === INTEGER || rule === TARGET)) || hasVariables(name, value));
  return { ...plain, ignored, isOpen: isOpen && !ignored };
}

function hasVariables(name: string, value: string): boolean {
  const hasGroups = name !== 'rewrite-target' && /\$\d/.test(value);
  return WITH_VARIABLES.includes(name) && (hasGroups || variablesIn(value).length > 0);
}

function whyUnused(name: string, value: string, { flags, source, allowsSnippets }: Settings): string | undefined {
  if (isSnippet(name) && source && !allowsSnippets) return 'The controller does not allow snippets.';
  if (
    name === 'ssl-passthrough' &&
    booleanOf(value) &&
    flags.size > 0 &&
    !booleanOf(flags.get('enable-ssl-passthrough'))
  )
    return 'The controller does not run with --enable-ssl-passthrough.';
  if (name === 'app-root' && !value.startsWith('/')) return 'The value of app-root must start with /.';
  return undefined;
}
