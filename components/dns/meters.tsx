import clsx from 'clsx';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DnsLimits, DnsUsageFieldsFragment } from '@/client/generated/graphql';
import { Badge } from '@/components/ui/badge';

graphql(`
  fragment DnsUsageFields on DnsUsage { limits searches { used limit } characters { used limit } lost }
`);

interface MeterProps {
  readonly label: string;
  readonly unit?: string;
  readonly meter: DnsUsageFieldsFragment['searches'];
  /** Going over a limit that is not in force costs nothing today. */
  readonly isInForce?: boolean;
}

export function Meter({ label, unit = '', meter: { used, limit }, isInForce = true }: MeterProps): ReactNode {
  const isOver = used > limit;
  const text = `${used.toLocaleString('en')} of ${limit.toLocaleString('en')} ${unit}`.trim();
  const overColour = isInForce ? 'bg-error' : 'bg-warning';
  return (
    <div className="flex min-w-24 flex-col gap-1">
      <span className={clsx('whitespace-nowrap text-xs tabular-nums', isOver && isInForce && 'font-medium text-error')}>
        {text}
      </span>
      {/* biome-ignore lint/a11y/useSemanticElements: a native meter cannot be styled alike in all browsers */}
      <div
        role="meter"
        aria-label={label}
        aria-valuenow={Math.min(used, limit)}
        aria-valuemax={limit}
        aria-valuetext={text}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div
          className={clsx('h-full rounded-full', isOver ? overColour : 'bg-accent')}
          style={{ width: `${Math.min(100, (100 * used) / limit)}%` }}
        />
      </div>
    </div>
  );
}

export function Meters({
  usage,
  inForce,
}: {
  usage: readonly DnsUsageFieldsFragment[];
  inForce: DnsLimits;
}): ReactNode {
  return (
    <div className="grid grid-cols-[max-content_1fr_1fr] items-center gap-x-4 gap-y-3">
      {usage.map(({ limits, searches, characters }) => {
        const name = limits === 'EXPANDED' ? 'Expanded' : 'Legacy';
        const isInForce = limits === inForce;
        return (
          <div key={limits} className="contents">
            <span className="flex items-center gap-1.5">
              {name}
              {isInForce && <Badge tone="accent">In force</Badge>}
            </span>
            <Meter label={`${name} limit on domains`} unit="domains" meter={searches} isInForce={isInForce} />
            <Meter label={`${name} limit on characters`} unit="characters" meter={characters} isInForce={isInForce} />
          </div>
        );
      })}
    </div>
  );
}
