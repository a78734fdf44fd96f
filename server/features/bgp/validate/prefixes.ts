import type { Field } from '../../../../common/field.ts';
import { ADDRESS_BITS, parseAddress, parsePrefix } from '../address.ts';
import { quoted } from '../wording.ts';
import type { Complain, FilterEntry, PrefixEntry, Receiving } from './entries.ts';

export function readPrefixes(fields: readonly Field[], complain: Complain): PrefixEntry[] {
  return fields.flatMap((field) => {
    const text = field.text();
    if (text === undefined) return [];
    const prefix = parsePrefix(text);
    if (prefix) return [{ field, prefix }];
    const address = parseAddress(text);
    const hint = address
      ? `For that one address, write ${text}/${ADDRESS_BITS[address.family]}`
      : 'Write one such as 192.0.2.0/24';
    complain('bgp/invalid-prefix', field, `${quoted(text)} is not a CIDR. ${hint}.`);
    return [];
  });
}

export function readReceiving(neighbor: Field, complain: Complain): Receiving {
  const allowed = neighbor.at('toReceive', 'allowed');
  if (allowed.at('mode').text() === 'all') return { receiveAll: allowed.at('mode'), filters: [] };
  const items = allowed.at('prefixes').items();
  return { receiveAll: undefined, filters: items.flatMap((item) => readFilter(item, complain) ?? []) };
}

function readFilter(field: Field, complain: Complain): FilterEntry | undefined {
  if (field.record() && !field.at('prefix').exists) {
    complain('bgp/invalid-prefix', field, 'This receive filter has no prefix.');
  }
  const prefix = readPrefixes([field.at('prefix')], complain)[0]?.prefix;
  if (!prefix) return undefined;
  const [le, ge] = [field.at('le').number(), field.at('ge').number()];
  const shortest = ge ?? prefix.length;
  if (shortest >= prefix.length && (le ?? shortest) >= shortest) return { field, prefix, le, ge };
  const [key, fault] =
    shortest < prefix.length
      ? ['ge', `ge ${ge} is below the prefix's own length`]
      : ['le', `le ${le} is below ${ge === undefined ? "the prefix's own length" : `ge ${ge}`}`];
  complain('bgp/invalid-prefix-length', field.at(key), `In the receive filter for ${prefix.text}, ${fault}.`);
  return undefined;
}
