import { type Check, runChecksIn } from '../../model/checks.ts';
import type { Finding } from '../../model/findings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { destinationsAreSound } from './checks/destinations.ts';
import { failuresAreKept, filtersAreSound, hubsExist } from './checks/relays.ts';
import { adaptersAreConfined, rightsFit } from './checks/safety.ts';
import { allAreReady, payloadsAreValid, schedulesAreValid, subjectsExist } from './checks/sources.ts';
import { eventingNamespaces } from './inventory.ts';

export const eventsChecks: readonly Check[] = [
  destinationsAreSound,
  hubsExist,
  subjectsExist,
  schedulesAreValid,
  payloadsAreValid,
  filtersAreSound,
  failuresAreKept,
  rightsFit,
  adaptersAreConfined,
  allAreReady,
].map((run) => ({ units: eventingNamespaces, run }));

export function eventFindingsIn(snapshot: Snapshot, namespace: string): Finding[] {
  return runChecksIn(eventsChecks, snapshot, namespace);
}
