import { type ReactNode, useState } from 'react';
import { Checkbox } from '@/components/ui/fields';
import type { SubjectReasons } from './verdict';

/** From this many on, one tick stands for all. */
const MANY = 3;

export interface Acceptance {
  readonly outages: readonly SubjectReasons[];
  readonly accepted: readonly SubjectReasons[];
  readonly set: (outages: readonly SubjectReasons[], isAccepted: boolean) => void;
}

/** A tick is tied to the context and the outage's messages, so it is cleared if the outage grows. */
export function useAcceptance(context: string | null | undefined, outages: readonly SubjectReasons[]): Acceptance {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const keyOf = ({ subject, messages }: SubjectReasons): string =>
    JSON.stringify([context, subject, messages.toSorted()]);
  const accepted = outages.filter((outage) => keys.has(keyOf(outage)));
  return {
    outages,
    accepted,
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
