import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import type { ReviewedPlanFragment, ViewInput } from '@/client/generated/graphql';
import { useQuery } from '@/client/use-query';
import { Checkbox } from '@/components/ui/fields';
import { reasonsBySubject, type SubjectReasons } from './verdict';

const AcceptedVerdictQuery = graphql(`
  query AcceptedVerdict($view: ViewInput!, $subjects: [String!]!) {
    plan(view: $view) { id verdict(acceptOutages: $subjects) { summary } }
  }
`);

/** From this many on, one tick stands for all. */
const MANY = 3;

export interface Acceptance {
  readonly outages: readonly SubjectReasons[];
  readonly accepted: readonly SubjectReasons[];
  /** The verdict's line with the accepted outages taken into account, as the CLI and the history have it. */
  readonly summary: string | undefined;
  readonly set: (outages: readonly SubjectReasons[], isAccepted: boolean) => void;
}

/** A tick is tied to the context and the outage's messages, so it is cleared if the outage grows. */
export function useAcceptance(view: ViewInput, plan: ReviewedPlanFragment | undefined): Acceptance {
  const outages = reasonsBySubject(plan?.verdict.reasons ?? [], 'OUTAGE');
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const keyOf = ({ subject, messages }: SubjectReasons): string =>
    JSON.stringify([view.context, subject, messages.toSorted()]);
  const accepted = outages.filter((outage) => keys.has(keyOf(outage)));
  const subjects = accepted.map(({ subject }) => subject);
  const { data, isCurrent } = useQuery(AcceptedVerdictQuery, { view, subjects }, { pause: subjects.length === 0 });
  return {
    outages,
    accepted,
    summary: isCurrent && data?.plan.id === plan?.id ? data?.plan.verdict.summary : undefined,
    set: (some, isAccepted) =>
      setKeys(new Set((isAccepted ? [...accepted, ...some] : accepted.filter((it) => !some.includes(it))).map(keyOf))),
  };
}

export function AcceptOutages({ acceptance: { outages, accepted, set } }: { acceptance: Acceptance }): ReactNode {
  if (outages.length === 0) return null;
  const count = outages.length.toLocaleString('en');
  return (
    <fieldset className="min-w-0 rounded-lg bg-error-soft px-3 py-2.5">
      <legend className="float-left mb-1 w-full font-medium">
        {outages.length === 1 ? 'Accept the outage, if it is meant' : 'Accept each outage that is meant'}
      </legend>
      <div className="clear-both flex flex-col gap-1">
        {outages.length >= MANY && (
          <div className="flex border-line-strong border-b pb-1 font-medium">
            <Checkbox checked={accepted.length === outages.length} onChange={(isOn) => set(outages, isOn)}>
              {`All ${count} outages`}
            </Checkbox>
          </div>
        )}
        <div className="wrap-anywhere -mx-1 flex max-h-40 flex-col gap-1 overflow-y-auto px-1 py-0.5">
          {outages.map((outage) => (
            <Checkbox key={outage.subject} checked={accepted.includes(outage)} onChange={(isOn) => set([outage], isOn)}>
              {outage.subject}
            </Checkbox>
          ))}
        </div>
        {outages.length >= MANY && (
          <p className="border-line-strong border-t pt-1 text-muted text-xs">{`${accepted.length.toLocaleString('en')} of ${count} accepted`}</p>
        )}
      </div>
    </fieldset>
  );
}
