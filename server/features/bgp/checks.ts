import { type Check, once } from '../../model/checks.ts';
import { daemonRefusals, faultsReachingMoreNodes } from './faults.ts';
import { failedReloads, sessionsDown } from './live.ts';
import {
  exactLengthFilters,
  ineffectiveTimers,
  lineBreaks,
  refusedByFrr,
  validationWarnings,
} from './warnings/entries.ts';
import {
  addressesSpelledTwice,
  gracefulRestartDisagreements,
  inactiveEvpnNeighbors,
  modeAllIsLocal,
  prefixesNeverAdvertised,
  unadvertisedVniProperties,
  vrfNamedDefault,
} from './warnings/merges.ts';
import { receivedClusterRanges, widerThanAlwaysBlock } from './warnings/ranges.ts';
import { conflictsOnFutureNodes, ignoredNamespaces, selectingNoNode } from './warnings/selection.ts';
import { forEachConfiguration, forEachMerge } from './warnings/warning.ts';

export const bgpChecks: readonly Check[] = [
  daemonRefusals,
  faultsReachingMoreNodes,
  ignoredNamespaces,
  selectingNoNode,
  conflictsOnFutureNodes,
  forEachConfiguration(validationWarnings),
  forEachConfiguration(ineffectiveTimers),
  forEachConfiguration(exactLengthFilters),
  forEachConfiguration(lineBreaks),
  forEachConfiguration(refusedByFrr),
  forEachMerge(modeAllIsLocal),
  forEachMerge(prefixesNeverAdvertised),
  forEachMerge(gracefulRestartDisagreements),
  forEachMerge(addressesSpelledTwice),
  forEachMerge(vrfNamedDefault),
  forEachMerge(inactiveEvpnNeighbors),
  forEachMerge(unadvertisedVniProperties),
  receivedClusterRanges,
  widerThanAlwaysBlock,
  failedReloads,
  sessionsDown,
].map(once);
