import type { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { notACommunity, parseCommunity } from '../../bgp/community.ts';
import { list, map, text } from '../../bgp/validate/shapes.ts';
import { quoted } from '../../bgp/wording.ts';
import { type Read, Reading } from './reading.ts';

export interface Alias {
  /** Undefined if it is not valid. */
  readonly value: string | undefined;
  readonly field: Field;
}

export type Aliases = ReadonlyMap<string, Alias>;

const SHAPE = map({ communities: list(map({ name: text, value: text })) });

export function readCommunities(objects: readonly KubeObject[]): { reads: Read[]; aliases: Aliases } {
  const aliases = new Map<string, Alias>();
  const reads = objects.map((object) => {
    const reading = new Reading(object, 'metallb/invalid-community', SHAPE);
    for (const item of reading.spec.at('communities').items()) {
      const [name = '', field] = [item.at('name').text(), item.at('value')];
      const value = parseCommunity(field.text() ?? '');
      if (!value && (field.text() !== undefined || !field.exists))
        reading.fault(field, notACommunity(field.text() ?? ''));
      const earlier = aliases.get(name)?.field;
      if (earlier)
        reading.fault(item.at('name'), `the alias ${quoted(name)} is defined a second time.`, undefined, earlier);
      else aliases.set(name, { value, field });
    }
    return reading.result();
  });
  return { reads, aliases };
}
