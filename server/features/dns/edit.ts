import { UserError } from '../../../common/errors.ts';
import { type Field, withValueAt } from '../../../common/field.ts';
import { authoredPart, describeObject, type KubeObject } from '../../../common/object.ts';
import type { Fix } from '../../model/findings.ts';
import { isTrimmed } from '../../model/snapshot/trimmed.ts';
import type { DnsSpec } from './dns-spec.ts';

/** What is left out stays as it is. An empty policy or list removes the field. */
export interface DnsEdit {
  readonly policy?: string | undefined;
  readonly nameservers?: readonly string[] | undefined;
  readonly searches?: readonly string[] | undefined;
  readonly options?: readonly { readonly name: string; readonly value?: string | null }[] | undefined;
}

/** The object with these settings changed and all else as it was, ready for a draft. */
export function editDns({ field }: DnsSpec, { policy, nameservers, searches, options }: DnsEdit): KubeObject {
  if (isTrimmed(field.object)) {
    throw new UserError(
      'BAD_INPUT',
      `Only part of ${describeObject(field.object)} is held, so it cannot be edited here.`,
    );
  }
  const config = field.at('dnsConfig');
  const lists = {
    nameservers,
    searches,
    options: options?.map(({ name, value }) => (value ? { name, value } : { name })),
  };
  let edited = config.record() ?? {};
  for (const [key, list] of Object.entries(lists)) {
    if (list) edited = withValueAt(edited, [key], list.length > 0 ? list : undefined);
  }
  // A `dnsConfig: {}` that was written stays, as it removes duplicates. One that the edit empties goes.
  const isKept = Object.keys(edited).length > 0 || edited === config.value;
  const object = withValueAt(authoredPart(field.object), config.path, isKept ? edited : undefined);
  return policy === undefined ? object : withValueAt(object, field.at('dnsPolicy').path, policy || undefined);
}

/** There is no fix for an object of which only some fields were kept, as writing it back would delete the rest. */
export function fixByEdit(spec: DnsSpec, edit: DnsEdit, title: string, description: string): Fix[] {
  return isTrimmed(spec.field.object) ? [] : [{ title, description, objects: [editDns(spec, edit)], deletions: [] }];
}

export function fixByValue(field: Field, value: string, description: string): Fix[] {
  const objects = [withValueAt(authoredPart(field.object), field.path, value)];
  return isTrimmed(field.object) ? [] : [{ title: `Write "${value}"`, description, objects, deletions: [] }];
}
