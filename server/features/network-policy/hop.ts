// What network policies say of a sender's connection to the pods behind a Service.

import type { Endpoint } from '../../../common/endpoint.ts';
import type { Field } from '../../../common/field.ts';
import { formatSelector } from '../../model/kube/selector.ts';
import { portsFit } from './matching.ts';
import { endpointOfParty, isInView, type Party, type PodParty, unseenParty } from './parties.ts';
import type { Network } from './passage.ts';
import type { Rule } from './policy.ts';
import { describePort } from './ports.ts';
import type { Verdict } from './side.ts';
import type { Target } from './targets.ts';
import { denyingEnd, describeDenial, describeRule, originOf } from './words.ts';

/** An `ALLOWED` with a message rests on that assumption. */
export interface HopVerdict {
  readonly verdict: Verdict;
  readonly message?: string | undefined;
  readonly origin?: Field | undefined;
  /** What is denied, where both ends are in view. */
  readonly connection?: { readonly from: Endpoint; readonly to: Endpoint; readonly port: number } | undefined;
}

/** A sender that runs somewhere in the cluster, but is not in view. */
export interface UnseenSender {
  readonly name: string;
  /** Fits the selectors by which a rule probably means it. */
  readonly looksLike: RegExp | undefined;
}

export function hopFrom(network: Network, sender: Party, { party, ...port }: Target): HopVerdict {
  const connection = network.connection(sender, party, port);
  const { verdict, doubts } = connection;
  const way = `from ${sender.name} to ${party.name} on ${describePort(port)}`;
  if (verdict === 'ALLOWED') return { verdict };
  const end = denyingEnd(connection);
  if (verdict === 'UNKNOWN' || !end) {
    const [doubt] = doubts;
    return {
      verdict,
      message: `A network policy may deny the connection ${way}. ${doubt?.reason}`,
      origin: doubt?.field,
    };
  }
  return {
    verdict,
    message: `Network policies deny the connection ${way}. ${describeDenial(connection)}`,
    origin: originOf(connection[end], end, port.port),
    connection: [sender, party].every(isInView)
      ? { from: endpointOfParty(sender), to: endpointOfParty(party), port: port.port }
      : undefined,
  };
}

/** It is denied only where the port admits no pod that it could be, and no address. */
export function hopFromUnseen(network: Network, sender: UnseenSender, target: Target): HopVerdict {
  const { party } = target;
  const whyMore = `The pods of ${sender.name} are not in view.`;
  const anyPod: PodParty = {
    ...unseenParty('another namespace', { known: {}, whyMore }, { known: {}, whyMore }),
    name: sender.name,
    isUnguarded: true,
  };
  const side = network.passage(anyPod, party).readings[0]?.ingress;
  const { doubts } = network.over(party, 'ingress');
  const plain = hopFrom(network, anyPod, target);
  if (plain.verdict === 'ALLOWED' || doubts.length > 0 || party.type !== 'pod' || !party.owner) return plain;
  const rules = rulesAdmitting(network, target).filter(
    (rule) => side?.candidates.some((it) => it.rule === rule) || rule.peers.some(({ type }) => type === 'ipBlock'),
  );
  const meant = rules.find(({ peers }) =>
    peers.some(
      (peer) =>
        peer.type === 'pods' &&
        sender.looksLike?.test(formatSelector([...(peer.namespaces ?? []), ...(peer.pods ?? [])])),
    ),
  );
  if (meant)
    return {
      verdict: 'ALLOWED',
      message: `The pods of ${sender.name} are among those that ${describeRule(meant.field)} admits.`,
      origin: meant.field,
    };
  const [other] = rules;
  if (!other) return plain;
  return {
    verdict: 'UNKNOWN',
    message: `${whyMore} Only ${describeRule(other.field)} could let them reach ${party.name}.`,
    origin: other.field,
  };
}

/** A rule that lets some range of addresses in on the target's port. */
export function rangeAdmitting(network: Network, target: Target): Rule | undefined {
  return rulesAdmitting(network, target).find(({ peers }) => peers.some(({ type }) => type === 'ipBlock'));
}

/** The rules that let anyone at all in on the target's port. */
export function rulesAdmitting(network: Network, { party, ...port }: Target): Rule[] {
  return network
    .over(party, 'ingress')
    .policies.flatMap(({ policy }) => policy.rules.ingress)
    .filter((rule) => rule.action === 'ALLOW' && portsFit(rule, party, port));
}
