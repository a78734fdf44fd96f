import type { ReactNode } from 'react';
import type { EventSourceFieldsFragment } from '@/client/generated/graphql';

/** In the schedule's own time zone, which is the one that it was written for. */
export function NextRuns({ schedule }: { schedule: NonNullable<EventSourceFieldsFragment['schedule']> }): ReactNode {
  const { timezone, nextRuns } = schedule;
  if (nextRuns.length === 0) return <span className="text-warning">Never: that day does not come.</span>;
  const format = new Intl.DateTimeFormat('en-GB', { timeZone: timezone, dateStyle: 'medium', timeStyle: 'medium' });
  return (
    <ol aria-label="Next runs" className="tabular-nums">
      {nextRuns.map((run, index) => (
        <li key={run}>
          <time dateTime={run}>{format.format(new Date(run))}</time>
          {index === 0 && <span className="ml-2 text-muted">{timezone}</span>}
        </li>
      ))}
    </ol>
  );
}
