import { groupBy } from '../../../../common/collections.ts';
import { withValueAt } from '../../../../common/field.ts';
import { capitalised } from '../../../../common/text.ts';
import { digestOf } from '../../../model/digest.ts';
import type { Comparison } from '../../../model/effect.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { secretPassword } from '../../bgp/validate/password.ts';
import { metalLbKeepsItsConfiguration, nodeNames } from '../../bgp/wording.ts';
import { speakerNodesOf } from '../nodes.ts';
import { describePeer, type Peer } from '../objects/peer.ts';
import type { Profile } from '../profile.ts';
import { setupOf } from '../setup.ts';

/** Sentences on the speakers that a change stops or frees and, where no frr.conf shows them, on their sessions. */
export function speakerMoves({ before, after }: Comparison): string[] {
  if (speakerNodesOf(before) === speakerNodesOf(after)) return [];
  const profilesOf = (side: Snapshot): Map<string, Profile> =>
    new Map(speakerNodesOf(side).map(({ name, profile }) => [name, profile]));
  const [was, is] = [profilesOf(before), profilesOf(after)];
  const showsSessions = setupOf(after).speaker.backEnd !== 'frr-k8s';
  const facts = [...groupBy(is, ([, profile]) => profile)].flatMap(([profile, nodes]) =>
    [...groupBy(nodes, ([name]) => was.get(name))].flatMap(([old, same]) =>
      factsOf(old, profile, showsSessions).map((fact) => ({ fact, names: same.map(([name]) => name) })),
    ),
  );
  return [...groupBy(facts, ({ fact }) => fact)].map(([fact, same]) => {
    const names = same.flatMap((it) => it.names).sort();
    return fact === REFUSES
      ? `The configuration is invalid. ${metalLbKeepsItsConfiguration(names)}`
      : `${capitalised(nodeNames(names))}: ${fact}.`;
  });
}

const REFUSES = 'MetalLB refuses its configuration';

function factsOf(old: Profile | undefined, profile: Profile, showsSessions: boolean): string[] {
  const wasRefused = !!old?.faults.length;
  if (profile.faults.length > 0) return wasRefused ? [] : [REFUSES];
  if (wasRefused) return ['MetalLB takes its configuration again'];
  if (!showsSessions) return [];
  const sessionsOf = (it: Profile | undefined): Map<string, string> =>
    new Map(it?.peers.map((peer) => [describePeer(peer), settingsOf(peer)]));
  const [had, has] = [sessionsOf(old), sessionsOf(profile)];
  return [...new Set([...had.keys(), ...has.keys()])].flatMap((peer) => {
    if (had.get(peer) === has.get(peer)) return [];
    if (!had.has(peer)) return `a session with ${peer} starts`;
    return `the session with ${peer} ${has.has(peer) ? 'gets other settings, and may restart' : 'ends'}`;
  });
}

function settingsOf({ spec, timers, bfdProfile, secret }: Peer): string {
  const password = secret && 'object' in secret ? secretPassword(secret.object)?.toString() : undefined;
  return digestOf([withValueAt(spec.value, ['nodeSelectors'], undefined), timers, bfdProfile?.spec, password]);
}
