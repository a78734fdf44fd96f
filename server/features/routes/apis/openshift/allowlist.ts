// Follows parseIPList:
// https://github.com/openshift/router/blob/015e038682ec/pkg/router/template/template_helper.go

import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { parseRange } from '../../../bgp/address.ts';
import { ROUTER_ANNOTATIONS } from './names.ts';

export interface Allowlist {
  readonly field: Field;
  /** Those that the router uses. With none, it lets everyone in. */
  readonly ranges: readonly string[];
  readonly invalid: readonly string[];
  /** White space at either end, as a block scalar leaves, makes the router ignore all of it. */
  readonly isPadded: boolean;
}

export function allowlistOf(route: KubeObject): Allowlist | undefined {
  const field = ['ip_allowlist', 'ip_whitelist']
    .map((name) => Field.of(route, 'metadata', 'annotations', ROUTER_ANNOTATIONS + name))
    .find((it) => it.text()?.trim());
  const text = field?.text();
  if (!field || !text) return undefined;
  const entries = text.trim().split(/\s+/);
  const isPadded = text !== text.trim();
  return {
    field,
    ranges: isPadded ? [] : entries.filter(isRange),
    invalid: entries.filter((it) => !isRange(it)),
    isPadded,
  };
}

export function isRange(text: string): boolean {
  return hasPlaceholder(text) || !!parseRange(text);
}
