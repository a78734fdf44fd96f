// Each annotation of an Ingress in words: its role, and why it has no effect where it has none.
import { describeObject } from '../../../../../../common/object.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { AnnotationNote } from '../../../table/extension-points.ts';
import { ANNOTATION_TYPES, USUAL_PREFIX } from './annotation-types.ts';
import type { Annotation } from './annotations.ts';
import { fixedRedirectOf, isBadOriginList } from './answers.ts';
import { hostsOf, type NginxIngress } from './ingresses.ts';
import { aliasesIn, aliasSettingOf } from './names.ts';
import { rewriteAt, serverOf } from './servers.ts';

/** A canary shares its main path's location, so it has a say only in its own share and upstream. */
const OF_A_CANARY = /^(canary|affinity|session-cookie|load-balance|upstream-hash-by|service-upstream)/;

export function notesOn(snapshot: Snapshot, id: string, ingress: NginxIngress): AnnotationNote[] {
  return [...ingress.annotations.values()].map((annotation) => {
    const { name, field, type, isOpen } = annotation;
    const isCanarys = ingress.isCanary && !OF_A_CANARY.test(name);
    return {
      name: `${field.path.at(-1)}`,
      role: !type || isOpen ? 'UNKNOWN' : type.role,
      explanation: type?.explanation,
      ignored:
        whyIgnored(snapshot, id, ingress, annotation) ??
        (isCanarys ? 'A canary has the settings of the path that it joins.' : undefined),
    };
  });
}

/** Why an annotation does not do what it says, as a sentence. */
export function whyIgnored(
  snapshot: Snapshot,
  id: string,
  ingress: NginxIngress,
  annotation: Annotation,
): string | undefined {
  const { annotations, inForce, paths } = ingress;
  const { name, ignored, hasBadValue } = annotation;
  if (ignored || hasBadValue) return ignored;
  if (name.startsWith('canary-') && !annotations.has('canary')) return `${name} needs \`canary: "true"\` beside it.`;
  if (ingress.isCanary) return undefined;
  switch (name) {
    case 'x-forwarded-prefix':
      return paths.some(({ text }) => rewriteAt(inForce, text))
        ? undefined
        : 'x-forwarded-prefix is set only beside a rewrite-target that differs from the path.';
    case 'temporal-redirect':
      return fixedRedirectOf(inForce) ? undefined : 'The value of temporal-redirect must be an http or https URL.';
    case 'cors-allow-origin':
      return isBadOriginList(annotation)
        ? 'An entry of cors-allow-origin has a path or a final slash, so every origin is allowed.'
        : undefined;
    case 'server-alias':
      return whyAliasIsUnused(snapshot, id, ingress, annotation);
    default:
      return undefined;
  }
}

function whyAliasIsUnused(snapshot: Snapshot, id: string, ingress: NginxIngress, own: Annotation): string | undefined {
  const taken = aliasesIn(own).find((alias) => serverOf(snapshot, id, alias));
  if (taken) return `The alias ${taken} is a host of its own, which comes first.`;
  const lists = hostsOf(ingress)
    .flatMap((host) => serverOf(snapshot, id, host) ?? [])
    .flatMap((server) => aliasSettingOf(server) ?? []);
  const unused = aliasesIn(own).find((alias) => !lists.some((list) => aliasesIn(list).includes(alias)));
  const [older] = lists;
  return unused && older
    ? `The alias ${unused} is not served: only the list of the older ${describeObject(older.field.object)} counts.`
    : undefined;
}

/** For an editor, which completes the names and explains them. */
export const ANNOTATION_SCHEMAS: Readonly<Record<string, unknown>> = Object.fromEntries(
  [...ANNOTATION_TYPES].map(([name, { role, explanation, rule }]) => {
    const treatment = {
      MODELLED: 'Signalbox models it.',
      GUARD: 'It is a guard: losing it is an exposure.',
      TUNING: 'It is tuning, which Signalbox compares as a setting.',
      UNKNOWN: 'Signalbox does not model it, so it leaves answers open.',
    }[role];
    const description = [explanation, rule && `Its value must be ${rule.expected}.`, treatment]
      .filter(Boolean)
      .join(' ');
    return [
      `${USUAL_PREFIX}/${name}`,
      { type: 'string', description, ...(rule?.choices && { examples: rule.choices }) },
    ];
  }),
);
