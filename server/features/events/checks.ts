import { derive } from '../../model/derive.ts';
import type { Check, Finding } from '../../model/findings.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { destinationsAreSound } from './checks/destinations.ts';
import { failuresAreKept, filtersAreSound, hubsExist } from './checks/relays.ts';
import { adaptersAreConfined, rightsFit } from './checks/safety.ts';
import { allAreReady, payloadsAreValid, schedulesAreValid, subjectsExist } from './checks/sources.ts';
import { gather } from './inventory.ts';

const namespaceChecks = [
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
].map((check) => derive(check));

export const eventsChecks: readonly Check[] = namespaceChecks.map(
  (check) => (snapshot) => gather(snapshot, undefined, check),
);

export function eventFindingsIn(snapshot: Snapshot, namespace: string): Finding[] {
  return namespaceChecks.flatMap((check) => check(snapshot, namespace));
}
