import { type Check, once } from '../../model/checks.ts';
import { forEachConfiguration, forEachMerge } from './checks/each.ts';
import {
  checkAcceptedByFrr,
  checkFilterLengths,
  checkLineBreaks,
  checkTimers,
  checkValidation,
} from './checks/entries.ts';
import {
  checkAddressSpellings,
  checkDefaultVrf,
  checkEvpnNeighbors,
  checkGracefulRestart,
  checkModeAll,
  checkPrefixesAdvertised,
  checkVniProperties,
} from './checks/merges.ts';
import { checkAlwaysBlock, checkClusterRanges } from './checks/ranges.ts';
import { checkFutureNodes, checkNamespaces, checkNodesSelected } from './checks/selection.ts';
import { checkFaultsOnMoreNodes, checkRefusals } from './faults.ts';
import { groupingNodes } from './groups.ts';
import { checkReloads, checkSessions } from './live.ts';

export const bgpChecks: readonly Check[] = [
  { ...once(checkRefusals), prepare: groupingNodes },
  ...[checkFaultsOnMoreNodes, checkNamespaces, checkNodesSelected, checkFutureNodes].map(once),
  forEachConfiguration(checkValidation),
  forEachConfiguration(checkTimers),
  forEachConfiguration(checkFilterLengths),
  forEachConfiguration(checkLineBreaks),
  forEachConfiguration(checkAcceptedByFrr),
  forEachMerge(checkModeAll),
  forEachMerge(checkPrefixesAdvertised),
  forEachMerge(checkGracefulRestart),
  forEachMerge(checkAddressSpellings),
  forEachMerge(checkDefaultVrf),
  forEachMerge(checkEvpnNeighbors),
  forEachMerge(checkVniProperties),
  ...[checkClusterRanges, checkAlwaysBlock, checkReloads, checkSessions].map(once),
];
