import { type Check, runChecksIn } from '../../model/checks.ts';
import type { Finding } from '../../model/findings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { checkDestinations } from './checks/destinations.ts';
import { checkPodSecurity, checkRights } from './checks/safety.ts';
import { checkPayloads, checkReadiness, checkSchedules, checkSubjects } from './checks/sources.ts';
import { checkBrokersAndChannels, checkDeadLetterSinks, checkFilters } from './checks/subscriptions.ts';
import { eventingNamespaces } from './inventory.ts';

export const eventsChecks: readonly Check[] = [
  checkDestinations,
  checkBrokersAndChannels,
  checkSubjects,
  checkSchedules,
  checkPayloads,
  checkFilters,
  checkDeadLetterSinks,
  checkRights,
  checkPodSecurity,
  checkReadiness,
].map((run) => ({ units: eventingNamespaces, run }));

export function eventFindingsIn(snapshot: Snapshot, namespace: string): Finding[] {
  return runChecksIn(eventsChecks, snapshot, namespace);
}
