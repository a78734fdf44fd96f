import { useEffect, useEffectEvent, useState } from 'react';
import { api, apiErrorOf, ask } from '@/client/api';
import { setAttempt, useAttempt } from '@/client/apply-attempt';
import { confirmUpToDate } from '@/client/draft-sync';
import { graphql } from '@/client/generated';
import type {
  AppliedFieldsFragment,
  ApplyMutationVariables,
  ReviewedPlanFragment,
  ViewInput,
} from '@/client/generated/graphql';
import { refreshAfterWrite, useSource } from '@/client/session';
import { useQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';

const ApplyMutation = graphql(`
  mutation Apply(
    $view: ViewInput!, $planId: String!, $acceptErrors: String, $forceConflicts: Boolean!, $reason: String,
    $failOn: [Concern!], $acceptOutages: [String!]
  ) {
    apply(
      view: $view, planId: $planId, acceptErrors: $acceptErrors, forceConflicts: $forceConflicts, reason: $reason,
      failOn: $failOn, acceptOutages: $acceptOutages
    ) {
      ...AppliedFields
    }
  }
`);

const LastChangesQuery = graphql(`
  query LastChanges($context: String) { history(context: $context, first: 5) { items { id } } }
`);

const RecentChangesQuery = graphql(`
  query RecentChanges($context: String) {
    history(context: $context, first: 25) { items { id state author failure steps { action object { ...RefFields } } } }
  }
`);

const POLL_MS = 2_000;
/** An apply is recorded as soon as it is planned. One that has no record for this long never arrived. */
const GIVE_UP_MS = 120_000;
const OVERTAKEN_VERDICT = 'Nothing was written: the verdict changed just before you applied. Read it again.';
const OVERTAKEN_DRAFT = 'Nothing was written: someone changed one of these objects just now. Read the plan again.';

type Consents = Omit<ApplyMutationVariables, 'view' | 'planId'>;

export interface Applying {
  readonly apply: (plan: ReviewedPlanFragment, consents: Consents) => void;
  readonly isApplying: boolean;
  /** Whether an apply was sent whose end is not known. */
  readonly isSent: boolean;
  /** What is known while its reply is missing. */
  readonly doubt: string | undefined;
  readonly failure: string | undefined;
}

/** Applies a view. Where the reply is lost, to the network or to a reload, it finds the outcome in the history. */
export function useApply(
  view: ViewInput,
  onApplied: (applied: AppliedFieldsFragment, sentAt: number) => void,
): Applying {
  const { context } = view;
  const { address, user } = useSource();
  const subject = JSON.stringify([address, context, user, view.undo, view.finish]);
  const attempt = useAttempt((state) => (state.attempt?.subject === subject ? state.attempt : undefined));
  const [isWaiting, setWaiting] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function send(plan: ReviewedPlanFragment, consents: Consents): Promise<string | undefined> {
    const sentAt = Date.now();
    const [isUpToDate, last] = await Promise.all([
      view.undo || view.finish ? true : confirmUpToDate(view),
      ask(LastChangesQuery, { context }),
    ]);
    if (isUpToDate !== true) return isUpToDate ? `Nothing was written. ${isUpToDate.message}` : OVERTAKEN_DRAFT;
    const writes = plan.changes.filter(({ action }) => action !== 'NONE').map(({ object }) => keyOfRef(object));
    const earlierIds = last.data?.history.items.map(({ id }) => id);
    setAttempt({ subject, sentAt, writes, earlierIds, acceptOutages: [consents.acceptOutages ?? []].flat() });
    const { data, error } = await api.mutation(ApplyMutation, { view, planId: plan.id, ...consents });
    const refusal = error && apiErrorOf(error);
    if (refusal?.code === 'OFFLINE') return undefined;
    setAttempt(undefined);
    if (data && !error) onApplied(data.apply, sentAt);
    return refusal?.code === 'HAS_CONCERNS' ? OVERTAKEN_VERDICT : refusal?.message;
  }

  async function apply(plan: ReviewedPlanFragment, consents: Consents): Promise<void> {
    setWaiting(true);
    setFailure(await send(plan, consents));
    setWaiting(false);
    refreshAfterWrite();
  }

  const isLost = attempt !== undefined && !isWaiting;
  const recent = useQuery(RecentChangesQuery, { context }, { pause: !isLost, everyMs: POLL_MS });
  const changes = recent.data?.history.items;
  const earlierIds = attempt?.earlierIds;
  const firstEarlier = changes?.findIndex(({ id }) => earlierIds?.includes(id)) ?? -1;
  const record =
    earlierIds &&
    changes
      ?.slice(0, firstEarlier < 0 ? undefined : firstEarlier)
      .find(
        ({ author, steps }) =>
          (!user || author === user) &&
          steps.length === attempt.writes.length &&
          steps.every(({ object }) => attempt.writes.includes(keyOfRef(object))),
      );

  const conclude = useEffectEvent(() => {
    if (!attempt || !record) return;
    setAttempt(undefined);
    refreshAfterWrite();
    if (!['APPLIED', 'UNDONE', 'FINISHED_LATER'].includes(record.state)) {
      setFailure(record.failure ?? `Change ${record.id} is unfinished. Finish or undo it from the history.`);
      return;
    }
    const accepted = attempt.acceptOutages.map((name) => ({ concern: 'OUTAGE' as const, subject: name, message: '' }));
    onApplied({ changeId: record.id, changes: record.steps, verdict: { accepted } }, attempt.sentAt);
  });
  const hasEnded = Boolean(record) && record?.state !== 'APPLYING';
  useEffect(() => {
    if (hasEnded) conclude();
  }, [hasEnded]);

  const isMissing = isLost && Boolean(changes && earlierIds) && !record;
  useEffect(() => {
    if (!isMissing) return;
    const timer = window.setTimeout(() => setAttempt(undefined), GIVE_UP_MS);
    return () => window.clearTimeout(timer);
  }, [isMissing]);

  const finding = (): string => {
    if (record) return 'The server is still writing it.';
    if (isMissing) return 'The history has no record of it, so nothing has been written so far.';
    return 'It is not known yet whether it was written. Signalbox keeps asking the history.';
  };
  return {
    apply: (plan, consents) => void apply(plan, consents),
    isApplying: isWaiting || Boolean(record),
    isSent: attempt !== undefined,
    doubt: isLost ? `The reply to Apply was lost. ${finding()}` : undefined,
    failure,
  };
}
