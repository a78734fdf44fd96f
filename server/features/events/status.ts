import { Field } from '../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../common/object.ts';
import { type Condition, conditionsOf, isObserved } from '../../model/kube/conditions.ts';
import { readinessOf } from '../../model/kube/readiness.ts';
import { BUILT_IN_SOURCES } from './built-in-kinds.ts';

export type EventingReadiness = (typeof READINESS_NAMES)[keyof typeof READINESS_NAMES];

export interface ExplainedCondition extends Condition {
  /** What it stands for; nothing for a condition of a kind that we do not know. */
  readonly meaning: string | undefined;
}

export interface EventingStatus {
  readonly readiness: EventingReadiness;
  /** The summary first. One that the kind should have and does not report is `Unknown`. */
  readonly conditions: readonly ExplainedCondition[];
  /** The one that keeps it from being ready. */
  readonly failing: ExplainedCondition | undefined;
  readonly explanation: string | undefined;
  /** The controller has not yet seen the spec as it is now. */
  readonly isBehind: boolean;
}

/** What each condition stands for, and what to look at when it fails. */
const MEANINGS: ReadonlyMap<string, readonly [meaning: string, advice: string]> = new Map([
  ['Ready', ['All the other conditions hold.', 'Its controller’s log may say more.']],
  ['Succeeded', ['It ran once, to the end.', 'Its controller’s log may say more.']],
  ['SinkProvided', ['The sink has been resolved to a URI.', 'Check that the sink exists and has an address.']],
  ['Deployed', ['The receive adapter is running.', 'Look at the adapter’s pods.']],
  ['SufficientPermissions', ['Its account may get, list and watch each resource.', 'Grant it the missing rights.']],
  ['SinkBindingReady', ['Its container has been told the sink.', 'Check that the sink exists and has an address.']],
  ['ReceiveAdapterReady', ['Its container is running.', 'Look at the adapter’s pods.']],
  ['SinkBindingAvailable', ['The subject has been told the sink.', 'Check that the subject exists.']],
  ['TrustBundlePropagated', ['The CA bundles have been copied for the subject.', 'Look at the webhook’s log.']],
  ['OIDCTokenSecretCreated', ['The subject’s token is in place.', 'Look at the webhook’s log.']],
  ['OIDCIdentityCreated', ['Its identity for signing in to the sink exists.', 'Look at the controller’s log.']],
  ['ContainerSourceReady', ['The ContainerSource made for it is ready.', 'Look at the adapter’s pods.']],
  ['BrokerReady', ['Its Broker is ready.', 'Check that the Broker exists and is ready.']],
  ['SubscriptionReady', ['It is subscribed to its Broker’s channel.', 'Look at the Broker.']],
  ['DependencyReady', ['The source that it depends on is ready.', 'Look at the source that its annotation names.']],
  ['SubscriberResolved', ['The subscriber has been resolved to a URI.', 'Check that it exists and has an address.']],
  ['DeadLetterSinkResolved', ['The dead-letter sink has been resolved.', 'Check that it exists and has an address.']],
  ['ReferencesResolved', ['Its channel and destinations have been resolved.', 'Check that each of them exists.']],
  ['AddedToChannel', ['Its channel lists it as a subscriber.', 'Look at the channel.']],
  ['ChannelReady', ['Its channel is ready to deliver to it.', 'Look at the channel.']],
  ['Addressable', ['It has an address to receive events at.', 'Check that its implementation is installed.']],
]);

export const READINESS_NAMES = {
  READY: 'READY',
  NOT_READY: 'NOT_READY',
  PENDING: 'UNKNOWN',
  UNREPORTED: 'NO_STATUS',
  NEVER_REPORTS: 'NO_STATUS',
} as const;

export function statusOf(object: KubeObject): EventingStatus {
  const reported = conditionsOf(object);
  const find = (type: string): Condition | undefined => reported.find((condition) => condition.type === type);
  const summaryType = !find('Ready') && find('Succeeded') ? 'Succeeded' : 'Ready';
  const expected =
    reported.length > 0 ? [summaryType, ...(BUILT_IN_SOURCES.get(kindIdOf(object))?.conditions ?? [])] : [];
  const conditions = [...new Set([...expected, ...reported.map(({ type }) => type)])].map(
    (type): ExplainedCondition => ({ type, status: 'Unknown', ...find(type), meaning: MEANINGS.get(type)?.[0] }),
  );

  const [summary, ...parts] = conditions;
  const culprit = (status: Condition['status']): ExplainedCondition | undefined =>
    parts.find((part) => part.status === status && find(part.type) && !isAdvisory(object, part.type));
  const failing = summary?.status === 'True' ? undefined : (culprit('False') ?? culprit('Unknown') ?? summary);
  return {
    readiness: READINESS_NAMES[readinessOf(object).state],
    conditions,
    failing,
    explanation: failing && explain(failing),
    isBehind: Field.of(object, 'status', 'observedGeneration').exists && !isObserved(object),
  };
}

function explain({ type, status, reason, message }: Condition): string {
  const quoted = message ? `: "${message}".` : '.';
  return `${type} is ${status}${reason ? ` (${reason})` : ''}${quoted} ${MEANINGS.get(type)?.[1] ?? ''}`.trim();
}

/** A condition with a severity, `Warning` or `Info`, does not count towards `Ready`. */
function isAdvisory(object: KubeObject, type: string): boolean {
  return Field.of(object, 'status', 'conditions')
    .items()
    .some((condition) => condition.at('type').text() === type && !!condition.at('severity').text());
}
