import { Field, type Origin } from '../../../common/field.ts';
import { capitalised, listed } from '../../../common/text.ts';
import type { Finding, FindingDetails } from '../../model/findings.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import { maskFrrText } from '../../model/secrets/secrets.ts';
import { type BgpCode, report } from './catalogue.ts';

const MAX_QUOTED = 80;

/** What tells the items of each list in an FRRConfiguration apart. */
const ITEM_NAMES = ['vrf', 'address', 'interface', 'name', 'community', 'localPref', 'vni', 'prefix', 'key'];

/**
 * A finding about one field. It stays the same finding when the lists above that field are reordered, and on every node
 * that MetalLB copies the field to.
 */
export function reportAt(
  code: BgpCode,
  origin: Origin,
  message: string,
  details: Omit<FindingDetails, 'message'> = {},
): Finding {
  return report(code, authoredOrigin(origin), { message, subject: placeOf(origin), ...details });
}

/** A field's path, with names in place of list indexes. */
export function placeOf({ object, path }: Origin): string {
  const steps = path.map((step, index) => {
    if (typeof step === 'string') return step;
    const item = Field.of(object, ...path.slice(0, index + 1));
    const name = [item, ...ITEM_NAMES.map((key) => item.at(key))].find((field) => field.text() || field.number());
    return name && !/^pass/i.test(`${path[index - 1]}`) ? maskFrrText(`${name.value}`) : '';
  });
  return steps.slice(1).filter(Boolean).join(' ');
}

export function quoted(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'a map';
  if (typeof value !== 'string') return `${value}`;
  const text = maskFrrText(value);
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);
}

export function routerName(vrf: string): string {
  return vrf ? `the router of VRF ${vrf}` : 'the default router';
}

export function neighborName({ peer, vrf }: { readonly peer: string; readonly vrf: string }): string {
  return `neighbour ${peer || '(unnamed)'}${vrf ? ` in VRF ${vrf}` : ''}`;
}

export function nodeNames(nodes: readonly string[]): string {
  return `${nodes.length === 1 ? 'node' : 'nodes'} ${listed(nodes)}`;
}

export function keepTheirConfiguration(nodes: readonly string[]): string {
  return `${capitalised(nodeNames(nodes))} ${nodes.length === 1 ? 'keeps its' : 'keep their'} previous configuration.`;
}

export function metalLbKeepsItsConfiguration(nodes: readonly string[]): string {
  return `MetalLB keeps its old configuration on ${nodeNames(nodes)}, and announces nothing from a speaker that restarts.`;
}
