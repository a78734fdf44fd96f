import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { capitalised, didYouMean } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { quoted, reportAt, routerName } from '../wording.ts';
import {
  type Complain,
  type Configuration,
  numberSetting,
  type PrefixEntry,
  type RouterEntry,
  textAt,
  textSetting,
} from './entries.ts';
import { readNeighbor } from './neighbor.ts';
import { readPrefixes } from './prefixes.ts';
import { checkShape } from './shape.ts';

/** Checks a configuration as the daemon does before any merging. The Snapshot is asked only for Secrets. */
export function validate(object: KubeObject, snapshot: Snapshot): Configuration {
  const findings: Finding[] = [];
  const complain: Complain = (code, field, message) => findings.push(reportAt(code, field, message));
  checkShape(object, complain);

  const bgp = Field.of(object, 'spec', 'bgp');
  const bfdProfiles = readBfdProfiles(bgp.at('bfdProfiles'), complain);
  const routerFields = bgp.at('routers').items();
  const declared = routerFields
    .filter((field) => field.record())
    .map((field) => ({
      field,
      vrf: textAt(field.at('vrf')) ?? '',
      prefixes: readPrefixes(field.at('prefixes').items(), complain),
    }));
  const prefixesByVrf = new Map(declared.map(({ vrf, prefixes }) => [vrf, prefixes]));

  const routers = declared.map(({ field, vrf, prefixes }): RouterEntry => {
    const imports = field.at('imports').items();
    const asn = numberSetting(field.at('asn'));
    const available = [...prefixes, ...imports.flatMap((item) => importedPrefixes(item, vrf, prefixesByVrf, complain))];
    const context = { snapshot, complain, vrf, routerAsn: asn.value, available, bfdProfiles: [...bfdProfiles.keys()] };
    return {
      field,
      vrf,
      asn,
      prefixes,
      id: textSetting(field.at('id')),
      imports: imports.map((item) => ({ field: item.at('vrf'), vrf: textAt(item.at('vrf')) ?? '' })),
      neighbors: field
        .at('neighbors')
        .items()
        .flatMap((neighbor) => readNeighbor(neighbor, context) ?? []),
    };
  });
  return { object, routers, bfdProfiles: [...bfdProfiles.values()], findings };
}

function readBfdProfiles(list: Field, complain: Complain): Map<string, Field> {
  const profiles = new Map<string, Field>();
  const named = list.items().filter((profile) => profile.at('name').text() !== undefined);
  for (const [name, [first, second]] of groupBy(named, (profile) => textAt(profile.at('name')) ?? '')) {
    if (first) profiles.set(name, first);
    if (second)
      complain('bgp/bfd-profile-duplicate', second.at('name'), `BFD profile ${quoted(name)} is defined twice.`);
  }
  return profiles;
}

/** One level deep: what the imported router itself imports does not come along. */
function importedPrefixes(
  item: Field,
  importer: string,
  prefixesByVrf: ReadonlyMap<string, readonly PrefixEntry[]>,
  complain: Complain,
): readonly PrefixEntry[] {
  const name = textAt(item.at('vrf')) ?? '';
  const prefixes = prefixesByVrf.get(name === 'default' ? '' : name);
  if (prefixes) return prefixes;
  const message = `${capitalised(routerName(importer))} imports VRF ${quoted(name)}, which has no router in this configuration.`;
  complain('bgp/import-vrf-not-found', item.at('vrf'), message + didYouMean(name, prefixesByVrf.keys()));
  return [];
}
