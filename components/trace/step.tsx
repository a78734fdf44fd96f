import clsx from 'clsx';
import { Check, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OriginFieldsFragment, TraceStepFieldsFragment } from '@/client/generated/graphql';
import { Badge } from '@/components/ui/badge';
import { OriginLink } from '@/components/ui/object-link';
import { Sentence } from '@/components/ui/text';

interface LineProps {
  readonly number?: number | null;
  readonly name?: string | null;
  readonly match?: string | null;
  readonly origin: OriginFieldsFragment;
  readonly verdict: 'won' | 'outranked' | 'lost';
  readonly children?: ReactNode;
}

/** More would push the winner out of sight. */
const MAX_OPEN_ABOVE = 5;

/** One table's rules in their order, with the winner marked and a reason beside each of the others. */
export function StepRules({
  step: { rule, influences, rivals, rivalCount },
}: {
  step: TraceStepFieldsFragment;
}): ReactNode {
  const above = rivals.filter(({ number }) => number && rule && number < rule.number);
  const rivalLine = (rival: (typeof rivals)[number]): ReactNode => (
    <RuleLine
      key={`${rival.number} ${rival.origin.object.namespace} ${rival.origin.object.name} ${rival.origin.path}`}
      {...rival}
      verdict={rival.fits ? 'outranked' : 'lost'}
    >
      <Sentence>{rival.reason}</Sentence>
    </RuleLine>
  );
  return (
    <ol aria-label="Rules in order" className="divide-y">
      {above.length > MAX_OPEN_ABOVE && !above.some(({ fits }) => fits) ? (
        <li>
          <details>
            <summary className="px-4 py-2.5 text-muted">
              {`${(rule?.number ?? 1) - 1} earlier rules do not fit`}
            </summary>
            <ol className="divide-y border-t">{above.map(rivalLine)}</ol>
          </details>
        </li>
      ) : (
        above.map(rivalLine)
      )}
      {rule && (
        <RuleLine {...rule} verdict="won">
          {rule.effects.join('; ')}
        </RuleLine>
      )}
      {influences.map(({ reason, origin }) => (
        <li key={reason} className="flex gap-2.5 px-4 py-2.5">
          <Info aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
          <div className="flex min-w-0 flex-col gap-0.5">
            <p className="wrap-anywhere">
              <Sentence>{reason}</Sentence>
            </p>
            <OriginLink origin={origin} />
          </div>
        </li>
      ))}
      {rivals.filter((rival) => !above.includes(rival)).map(rivalLine)}
      {rivalCount > rivals.length && (
        <li className="px-4 py-2 text-muted">{`Showing ${rivals.length} of the ${rivalCount} other rules.`}</li>
      )}
    </ol>
  );
}

/** The winner is not green, as winning does not mean that the request arrives. */
function RuleLine({ number, name, match, origin, verdict, children }: LineProps): ReactNode {
  const won = verdict === 'won';
  const Icon = won ? Check : X;
  return (
    <li className={clsx('flex gap-2.5 px-4 py-2.5', won && 'bg-accent-soft')}>
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', won ? 'text-accent' : 'text-muted')} />
      <div className="flex min-w-0 grow flex-col gap-0.5">
        <div className="flex flex-wrap items-baseline gap-x-2">
          <span className="font-medium">
            {number ? `Rule ${number}${name ? `: ${name}` : ''}` : 'Not in this table'}
          </span>
          {match && <span className="wrap-anywhere font-mono text-xs">{match}</span>}
          {won && <Badge tone="accent">Wins</Badge>}
          {verdict === 'outranked' && <Badge>Fits too</Badge>}
        </div>
        {children && <p className={clsx('wrap-anywhere', !won && 'text-muted')}>{children}</p>}
        <OriginLink origin={origin} />
      </div>
    </li>
  );
}

export function stepTitle({ entry, through }: TraceStepFieldsFragment): string {
  return through ? `Back through ${through} to ${entry.label}` : `Enters ${entry.label}`;
}

export function stepKey({ entry, host, path, through }: TraceStepFieldsFragment, index: number): string {
  return [index, entry.gateway, host, path, through].join(' ');
}
