import type { Field } from '../../../../common/field.ts';
import { canonicalJson } from '../../../../common/json.ts';
import type { PathRewrite, RequestEdit } from './types.ts';

/** A setting that we do not interpret, spelled out in full so that any change to it shows. */
export function traitOf(name: string, { value }: Field): string {
  return `${name} ${typeof value === 'string' ? value : canonicalJson(value)}`;
}

/** The fields of a map other than those that are modelled. */
export function otherTraits(field: Field, modelled: readonly string[]): string[] {
  return field
    .entries()
    .filter(([name, value]) => value.exists && !modelled.includes(name))
    .map(([name, value]) => traitOf(name, value));
}

/** Spelled alike for every API, so that converting a route changes nothing. */
export function responseHeaderTrait(edit: RequestEdit): string {
  return `response ${describeEdit(edit)}`;
}

export function describeEdit(edit: RequestEdit): string {
  switch (edit.type) {
    case 'remove':
      return `header ${edit.name} removed`;
    case 'host':
      return `host set to ${edit.value}`;
    case 'hostFromHeader':
      return `host taken from the header ${edit.name}`;
    case 'hostFromPath':
      return `host made by ${describeRewrite(edit.rewrite)}`;
    case 'path':
      return describeRewrite(edit.rewrite);
    default:
      return edit.type === 'set'
        ? `header ${edit.name} set to ${edit.value}`
        : `header ${edit.name} gains ${edit.value}`;
  }
}

export function describeRewrite(rewrite: PathRewrite): string {
  if (rewrite.type === 'strip') return `${rewrite.prefixes.join(' or ')} stripped from the path`;
  if (rewrite.type === 'prepend') return `${rewrite.value} put before the path`;
  if (rewrite.type === 'regex') return `${rewrite.pattern} in the path replaced by ${rewrite.value || 'nothing'}`;
  return rewrite.type === 'full' || rewrite.type === 'groups'
    ? `path set to ${rewrite.value}`
    : `matched path replaced by ${rewrite.value || '/'}`;
}

/** For a header's value that was left out as its object was read from a cluster, since it may be a credential. */
export const UNREAD_VALUE = '(not read)';
