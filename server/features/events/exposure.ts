import { uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { UNFOLLOWED_KINDS } from './addressable.ts';
import { type Destination, describeDestination, destinationKey, type Reach } from './destination.ts';
import { emissionsOf } from './emissions.ts';
import type { CloudEvent } from './filters/event.ts';
import { isSubscribable } from './inventory.ts';
import type { Answered, Assessment } from './safety.ts';
import { sinkOf } from './subscriptions.ts';
import { traceFrom } from './trace.ts';

export interface Exposure extends Answered {
  /** The sink, and all that its events may get to from there. `reach` is as seen from the source. */
  readonly destinations: readonly Destination[];
}

/** Knative adds these to an event that it hands to a dead-letter sink. */
const ERROR_ATTRIBUTES = ['knativeerrordest', 'knativeerrorcode', 'knativeerrordata'];

/** Assesses whether a source's events leave its namespace or the cluster. */
export function exposureOf(snapshot: Snapshot, source: KubeObject): Exposure {
  const { namespace } = source.metadata;
  const { reached, isCutShort } = followEverywhere(snapshot, source);
  const destinations = reached.map((each) => ({ ...each, reach: reachFrom(namespace, each) }));
  const named = (reach: Reach): string =>
    listed(destinations.filter((each) => each.reach === reach).map(describeDestination));
  const answer = (assessment: Assessment, text: string): Exposure => ({
    assessment: sendsSecrets(source) ? 'CONCERN' : assessment,
    summary: `${text}${describePayload(source)}`,
    destinations,
  });

  const leaks = [
    named('OUTSIDE_CLUSTER') && `out of the cluster, to ${named('OUTSIDE_CLUSTER')}`,
    named('OTHER_NAMESPACE') && `out of its namespace, to ${named('OTHER_NAMESPACE')}`,
  ].filter(Boolean);
  if (leaks.length > 0) return answer('CONCERN', `Its events can go ${leaks.join(', and ')}.`);
  if (named('UNKNOWN')) return answer('UNKNOWN', `It is not known where ${named('UNKNOWN')} leads.`);
  if (isCutShort || destinations.some(hidesWhatFollows)) {
    return answer('UNKNOWN', 'Its events may go further than can be followed here.');
  }
  return answer('FINE', `Its events stay in ${namespace}.`);
}

/**
 * Follows events through every filter that may pass them, and through dead-letter sinks that are Brokers or channels.
 */
function followEverywhere(snapshot: Snapshot, source: KubeObject): { reached: Destination[]; isCutShort: boolean } {
  const reached = [sinkOf(snapshot, source)];
  let isCutShort = false;
  for (const { event } of emissionsOf(snapshot, source)) {
    const starts = new Set([source]);
    for (const start of starts) {
      const trace = traceFrom(snapshot, start, start === source ? event : asDeadLetter(event));
      isCutShort ||= trace.isCutShort;
      for (const { subscription, verdict } of trace.hops.flatMap(({ steps }) => steps)) {
        if (verdict === 'FAIL') continue;
        const { subscriber, deadLetter } = subscription;
        reached.push(subscriber, ...(deadLetter ? [deadLetter] : []));
        if (deadLetter?.object && isSubscribable(snapshot, deadLetter.object)) starts.add(deadLetter.object);
      }
    }
  }
  return { reached: uniqueBy(reached, destinationKey), isCutShort };
}

function asDeadLetter({ attributes, unknown }: CloudEvent): CloudEvent {
  return { attributes, unknown: unknown === 'ANY' ? unknown : [...unknown, ...ERROR_ATTRIBUTES] };
}

function hidesWhatFollows({ state, object }: Destination): boolean {
  return state === 'UNKNOWN' || (object !== undefined && UNFOLLOWED_KINDS.includes(kindIdOf(object)));
}

function reachFrom(namespace: string | undefined, { reach, ref, field }: Destination): Reach {
  if (reach === 'OUTSIDE_CLUSTER' || reach === 'UNKNOWN' || field.object.metadata.namespace === namespace) return reach;
  return ref?.namespace === namespace ? 'SAME_NAMESPACE' : 'OTHER_NAMESPACE';
}

function describePayload(source: KubeObject): string {
  if (!sendsWholeObjects(source)) return '';
  return ` In mode Resource they hold whole objects${sendsSecrets(source) ? ', with the data of Secrets' : ''}.`;
}

function sendsWholeObjects(source: KubeObject): boolean {
  return kindIdOf(source) === Kind.ApiServerSource && Field.of(source, 'spec', 'mode').text() === 'Resource';
}

function sendsSecrets(source: KubeObject): boolean {
  const resources = Field.of(source, 'spec', 'resources').items();
  return sendsWholeObjects(source) && resources.some((resource) => resource.at('kind').text() === 'Secret');
}
