import { type Check, once } from '../../model/checks.ts';
import { forEachConfiguration, forEachMerge } from './checks/each.ts';
import {
  exactLengthFilters,
  ineffectiveTimers,
  lineBreaks,
  refusedByFrr,
  validationWarnings,
} from './checks/entries.ts';
import {
  addressesSpelledTwice,
  gracefulRestartDisagreements,
  inactiveEvpnNeighbors,
  modeAllIsLocal,
  prefixesNeverAdvertised,
  unadvertisedVniProperties,
  vrfNamedDefault,
} from './checks/merges.ts';
import { receivedClusterRanges, widerThanAlwaysBlock } from './checks/ranges.ts';
import { conflictsOnFutureNodes, ignoredNamespaces, selectingNoNode } from './checks/selection.ts';
import { daemonRefusals, faultsReachingMoreNodes } from './faults.ts';
import { failedReloads, sessionsDown } from './live.ts';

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
