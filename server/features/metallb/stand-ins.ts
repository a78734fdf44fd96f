// A repository has no Nodes. In their place come made-up ones: one of each kind that the selectors tell apart.

import { uniqueBy } from '../../../common/collections.ts';
import type { KubeObject, Labels } from '../../../common/object.ts';
import { byBytes, sortedUnique } from '../../../common/text.ts';
import { digestOf } from '../../model/digest.ts';
import { type Selector, satisfies, selects } from '../../model/kube/selector.ts';
import { profileOf } from './profile.ts';
import type { Setup } from './setup.ts';

/** Holds a stand-in's name, since a selector may have a say on its hostname label. */
export const STAND_IN_LABEL = 'signalbox.dev/stand-in';

/** Each selector gets its own node. Those that several select at once can be exponentially many. */
const MAX_COMBINATIONS = 64;
const MAX_NAME_LENGTH = 63;

/** `others` are the selectors of hand-written FRRConfigurations. */
export function standInsFor(setup: Setup, others: readonly Selector[]): KubeObject[] {
  const own = [...setup.peers, ...setup.bgpAdvertisements, ...setup.l2Advertisements].flatMap((it) => it.nodeSelectors);
  const witnesses = [...own, ...others].flatMap((it) => kindsOf([it]).filter((labels) => selects(it, labels)));
  // Nothing says that any node has the labels of two selectors, so a fault that needs one would be a false alarm.
  const combined = kindsOf(own)
    .map(standInWith)
    .filter((node) => profileOf(setup, node, true).faults.length === 0);
  return uniqueBy([...[{}, ...witnesses].map(standInWith), ...combined], ({ metadata }) => metadata.name);
}

/** For each set of the selectors that can hold together, the first labels found that satisfy just those. */
function kindsOf(selectors: readonly Selector[]): Labels[] {
  const requirements = selectors.flat();
  const keys = sortedUnique(requirements.map(({ key }) => key));
  return keys.reduce(
    (kinds: Labels[], key) => {
      const named = sortedUnique(requirements.flatMap((it) => (it.key === key ? it.values : [])));
      const values = [...named, named.includes('other') ? named.join('-') : 'other'];
      const extended = values.flatMap((value) => kinds.map((labels) => ({ ...labels, [key]: value })));
      const stillPossible = (labels: Labels): string =>
        selectors.map((it) => it.every((term) => byBytes(term.key, key) > 0 || satisfies(labels, term))).join();
      return uniqueBy(kinds.concat(extended), stillPossible).slice(0, MAX_COMBINATIONS);
    },
    [{}],
  );
}

function standInWith(labels: Labels): KubeObject {
  const terms = Object.entries(labels).map(([key, value]) =>
    [key.replace(/.*\//, ''), value].filter(Boolean).join('-'),
  );
  const plain = ['any-node', ...terms].join('.');
  const isFit = plain.length <= MAX_NAME_LENGTH && /^[a-z\d.-]*$/.test(plain);
  const short = plain
    .toLowerCase()
    .replaceAll('_', '-')
    .slice(0, MAX_NAME_LENGTH - 7);
  const name = isFit ? plain : `${short}-${digestOf(labels).slice(0, 6)}`;
  return { apiVersion: 'v1', kind: 'Node', metadata: { name, labels: { ...labels, [STAND_IN_LABEL]: name } } };
}
