import { UserError } from '../../../common/errors.ts';
import { counted, listed } from '../../../common/text.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { dnsDenialOf } from '../network-policy/cluster-dns.ts';
import { podParty } from '../network-policy/parties.ts';
import { Network } from '../network-policy/passage.ts';
import { answerInZone, type DnsAnswer } from './cluster-zone.ts';
import { kept } from './compose.ts';
import { dnsServiceAddresses, isKnown } from './kubelet.ts';
import { withoutTrailingDot } from './node-file.ts';
import type { PodDns } from './pod-dns.ts';
import { type Candidate, isSendable, type Libc, queryOrder } from './query-order.ts';
import { isAddress } from './syntax.ts';

export const LOOKUP_OUTCOMES = ['ANSWERED', 'OUTSIDE', 'NOT_FOUND', 'UNKNOWN'] as const;
export type LookupOutcome = (typeof LOOKUP_OUTCOMES)[number];

export interface Query extends Candidate {
  readonly answer: DnsAnswer;
  /** False for those that the resolver would try next, had it not stopped. */
  readonly sent: boolean;
}

export interface Lookup {
  readonly libc: Libc;
  readonly ndots: number;
  readonly queries: readonly Query[];
  readonly outcome: LookupOutcome;
  /** Names asked before the one that answers, or all of them if none can. Each is usually two packets, A and AAAA. */
  readonly wasted: number;
  readonly summary: string;
  readonly notes: readonly string[];
  /** What the outcome takes for granted about servers outside the cluster. */
  readonly assumptions: readonly string[];
}

type Conclusion = Pick<Lookup, 'outcome' | 'wasted' | 'summary'>;

/** What each C library does with a name in this pod. */
export function lookUp(snapshot: Snapshot, dns: PodDns, text: string): Lookup[] {
  const name = text.trim();
  if (!isAddress(name) && !(/^[\w.-]+$/.test(name) && isSendable(withoutTrailingDot(name)))) {
    const shape = 'labels of 1 to 63 letters, digits, "-" or "_", 253 characters in all, with no scheme, port or path';
    throw new UserError('BAD_INPUT', `"${name.slice(0, 300)}" is not a host name. A name has ${shape}.`);
  }
  const settings = { searches: kept(dns.conf.searches), options: kept(dns.conf.options) };
  const withoutDns = conclusionWithoutDns(dns, name) ?? conclusionByPolicy(snapshot, dns);
  return (['GLIBC', 'MUSL'] as const).map((libc) => {
    const { candidates, ndots, notes } = queryOrder(libc, name, settings);
    if (withoutDns) return { libc, ndots, queries: [], notes: [], assumptions: [], ...withoutDns };
    const answers = candidates.map((candidate) => ({ ...candidate, answer: answerTo(snapshot, dns, candidate.name) }));
    const last = answers.findIndex(({ answer }) => endsSearch(libc, answer));
    const queries = answers.map((query, index) => ({ ...query, sent: last < 0 || index <= last }));
    const sent = queries.filter((query) => query.sent);
    const gaveUp = sent.length < queries.length && sent.at(-1)?.answer.type === 'NO_RECORD';
    const why = gaveUp ? ['musl stops at a name that exists but has no address, where glibc goes on.'] : [];
    const conclusion = conclude(sent, name);
    const assumptions = assumedAboutOutside(sent, conclusion);
    return { libc, ndots, queries, notes: [...notes, ...why], assumptions, ...conclusion };
  });
}

function assumedAboutOutside(sent: readonly Query[], { outcome, wasted }: Conclusion): string[] {
  const passedOver = sent.slice(0, wasted).flatMap(({ name, answer }) => (answer.type === 'OUTSIDE' ? name : []));
  const absent = `No server outside the cluster answers for ${listed(passedOver, 'or')}. A wildcard record there would.`;
  return [
    ...(passedOver.length > 0 ? [absent] : []),
    ...(outcome === 'OUTSIDE' ? [`${sent[wasted]?.name} exists outside the cluster.`] : []),
  ];
}

function endsSearch(libc: Libc, { type }: DnsAnswer): boolean {
  return type === 'ANSWERED' || (libc === 'MUSL' && type === 'NO_RECORD');
}

function conclusionWithoutDns({ spec, kubelet }: PodDns, name: string): Conclusion | undefined {
  const local = (summary: string): Conclusion => ({ outcome: 'ANSWERED', wasted: 0, summary });
  if (kubelet.nodeFile.brokenLine !== undefined) {
    return { outcome: 'NOT_FOUND', wasted: 0, summary: 'The pod cannot start, so it looks nothing up.' };
  }
  if (isAddress(name)) return local('This is an address already, so nothing is asked.');
  if (name === 'localhost') return local('/etc/hosts answers, so nothing is asked.');
  const alias = spec.field
    .at('hostAliases')
    .items()
    .find((each) => each.at('hostnames').texts().includes(name));
  return alias && local(`hostAliases puts it in /etc/hosts as ${alias.at('ip').text()}, so nothing is asked.`);
}

function conclusionByPolicy(snapshot: Snapshot, { spec }: PodDns): Conclusion | undefined {
  const pod = podParty(snapshot, spec.field.object);
  const denial = pod && dnsDenialOf(new Network(snapshot), pod, 'UDP');
  const summary = `Every query times out, as network policies keep the pod from the cluster’s DNS. ${denial?.reason}`;
  return denial && { outcome: 'NOT_FOUND', wasted: 0, summary };
}

function answerTo(snapshot: Snapshot, { conf, kubelet, inputs }: PodDns, name: string): DnsAnswer {
  const zone = `.${withoutTrailingDot(kubelet.clusterDomain).toLowerCase()}`;
  const dotted = `.${name.toLowerCase()}`;
  if (!dotted.endsWith(zone)) return { type: 'OUTSIDE', explanation: 'Outside the cluster’s domain.' };

  // Further nameservers are asked only when the first does not reply.
  const [first] = conf.nameservers;
  if (first && [...kubelet.clusterDNS, ...dnsServiceAddresses(snapshot)].includes(first.text)) {
    return answerInZone(snapshot, dotted.slice(0, -zone.length).split('.').slice(1));
  }
  if (first?.source === 'POD' && !isKnown(inputs.clusterDNS)) {
    return { type: 'UNKNOWN', explanation: `It is not known whether ${first.text} is the cluster’s DNS server.` };
  }
  const server = first?.text ?? 'the node’s nameserver';
  return { type: 'OUTSIDE', explanation: `The pod asks ${server}, not the cluster’s DNS server.` };
}

function conclude(sent: readonly Query[], name: string): Conclusion {
  const indexOf = (type: DnsAnswer['type']): number => sent.findIndex(({ answer }) => answer.type === type);
  const after = (wasted: number): string =>
    wasted === 0 ? 'at the first query' : `after ${counted(wasted, 'wasted query', 'wasted queries')}`;

  const unknown = indexOf('UNKNOWN');
  if (unknown >= 0) {
    const summary = `It depends on ${sent[unknown]?.name}: ${sent[unknown]?.answer.explanation}`;
    return { outcome: 'UNKNOWN', wasted: unknown, summary };
  }
  const answered = indexOf('ANSWERED');
  if (answered >= 0) {
    return { outcome: 'ANSWERED', wasted: answered, summary: `${sent[answered]?.name} answers ${after(answered)}.` };
  }
  // Outside the cluster, a dotted name is expected to resolve as written, and a single label only with a search domain.
  const written = withoutTrailingDot(name);
  const outside = sent.findIndex(
    (query) => query.answer.type === 'OUTSIDE' && (query.name === written) === written.includes('.'),
  );
  if (outside >= 0) {
    const summary = `Nothing in the cluster answers. Servers outside are asked for ${sent[outside]?.name} ${after(outside)}.`;
    return { outcome: 'OUTSIDE', wasted: outside, summary };
  }
  const summary = `The lookup fails after ${counted(sent.length, 'query', 'queries')}.`;
  return { outcome: 'NOT_FOUND', wasted: sent.length, summary };
}
