import type { ReactNode } from 'react';
import type { CallerFieldsFragment, DeliveryStatus } from '@/client/generated/graphql';
import { describeEndpoint } from '@/common/endpoint';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Sentence } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';

const HINDRANCES: Readonly<Partial<Record<DeliveryStatus, readonly [Tone, string]>>> = {
  CONDITIONAL: ['accent', 'Guarded'],
  UNKNOWN: ['warning', 'May not get through'],
  BLOCKED: ['error', 'Blocked'],
};

interface Props {
  readonly callers: readonly CallerFieldsFragment[];
  readonly onChoose: (from: string) => void;
}

/** The groups of callers that fare differently, each with one to trace from. It goes above the answer for no caller. */
export function CallerGroups({ callers, onChoose }: Props): ReactNode {
  if (callers.length === 0) return null;
  return (
    <section aria-label="By caller" className="flex flex-col gap-2.5">
      <h3 className="font-semibold">It depends on who calls</h3>
      <ul className="flex flex-col gap-2.5">
        {callers.map(({ example, count, names, summary, delivery }) => {
          const from = describeEndpoint(example);
          const [tone, hindrance] = (delivery && HINDRANCES[delivery]) ?? [];
          return (
            <li key={from} className="flex items-start justify-between gap-3">
              <div className="min-w-0">
                <p className="wrap-anywhere">
                  {names.join(', ')}
                  {count > names.length && ` and ${count - names.length} more`}
                </p>
                <p className="wrap-anywhere">
                  <span className="text-muted">→ </span>
                  <span className="font-medium">
                    <Sentence>{summary}</Sentence>
                  </span>{' '}
                  {hindrance && <Badge tone={tone}>{hindrance}</Badge>}
                </p>
              </div>
              <Button small aria-label={`Trace from here: ${from}`} title={from} onClick={() => onChoose(from)}>
                Trace from here
              </Button>
            </li>
          );
        })}
      </ul>
      <p className="border-t pt-3 font-medium text-muted text-xs">With no caller chosen</p>
    </section>
  );
}
