// One member stands for a group of callers, but network policies tell the members apart. Whom they newly shut out is told
// among the plan's connections, so requests are compared for those who still get through.
import { type KubeObject, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { partiesOf } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { hasNetworkPolicies } from '../../network-policy/policies.ts';
import type { Port } from '../../network-policy/ports.ts';
import { offeredPorts, targetsOf } from '../../network-policy/targets.ts';
import { type CallerGroup, destinationsOf } from '../lookup/callers.ts';
import { formerCallerOf } from '../lookup/former-callers.ts';
import type { Sides } from './addresses.ts';

const MAX_TRIED = 50;

/** Each led by a member that is admitted. Where nobody is any more, by one that was. `ports` are those of Services. */
export function admittedGroups(
  sides: Sides<Snapshot>,
  host: string,
  ports: readonly number[],
  groups: readonly CallerGroup[],
): readonly CallerGroup[] {
  if (!sides.some(hasNetworkPolicies)) return groups;
  const [wasAdmitted, is] = [admissionTo(sides[0], host, ports), admissionTo(sides[1], host, ports)];
  const was = (member: KubeObject): boolean => wasAdmitted(formerCallerOf(sides, member) ?? member);
  const homes = destinationsOf(sides[1], host).map((it) => it && namespaceOf(it));
  const isFar = (member: KubeObject): number => Number(!homes.includes(namespaceOf(member)));
  const leadOf = ({ members }: CallerGroup, admits: typeof is): KubeObject | undefined => {
    const admitted = members
      .toSorted((a, b) => isFar(a) - isFar(b))
      .slice(0, MAX_TRIED)
      .filter(admits);
    return admitted.find(was) ?? admitted[0];
  };
  const isServed = groups.some((group) => leadOf(group, is));
  return groups.flatMap((group) => {
    const lead = leadOf(group, isServed ? is : was);
    if (lead) return { ...group, members: [...new Set([lead, ...group.members])] };
    return isServed && group.members.length <= MAX_TRIED ? [] : group;
  });
}

/** Whether a caller may get to any of the pods that the host's requests can end at. */
function admissionTo(snapshot: Snapshot, host: string, ports: readonly number[]): (caller: KubeObject) => boolean {
  const network = new Network(snapshot);
  const lists = destinationsOf(snapshot, host).map((it) =>
    it && kindIdOf(it) === Kind.Service ? portsCalled(it, ports).flatMap((port) => targetsOf(snapshot, it, port)) : [],
  );
  if (lists.some(({ length }) => length === 0)) return () => true;
  const targets = lists.flat();
  return (caller) =>
    partiesOf(snapshot, snapshot.find(refOf(caller)) ?? caller).some((pod) =>
      targets.some(({ party, ...port }) => network.connection(pod, party, port).verdict !== 'DENIED'),
    );
}

/** A route that names no port may lead to a Service that has none of these. */
function portsCalled(service: KubeObject, ports: readonly number[]): Port[] {
  const called = offeredPorts(service).filter(({ port }) => ports.includes(port));
  return called.length > 0 ? called : offeredPorts(service);
}
