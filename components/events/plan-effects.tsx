import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { EventDeliveryShift, EventEffectsFragment } from '@/client/generated/graphql';
import { Badge } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import { Card } from '@/components/ui/page';
import { Table } from '@/components/ui/table';
import { Sentence } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { Destination } from './parts';

graphql(`
  fragment EventEffects on Plan {
    events { source { ...RefFields } subscriber { ...EventDestinationFields } shift events analysisGaps { reason } }
  }
`);

/** The gravest first. */
const SHIFTS: Readonly<Record<EventDeliveryShift, readonly [string, Tone]>> = {
  LOSES: ['Loses', 'error'],
  MAY_LOSE: ['May lose', 'warning'],
  MAY_CHANGE: ['May gain or lose', 'warning'],
  GAINS: ['Gains', 'ok'],
  MAY_GAIN: ['May gain', 'neutral'],
};

export function EventEffects({ plan }: { plan: EventEffectsFragment }): ReactNode {
  if (plan.events.length === 0) return null;
  return (
    <Card flush title="Events" description="Who gains or loses a source’s events">
      <Table
        label="Changes in who gets events"
        rows={Object.keys(SHIFTS).flatMap((shift) => plan.events.filter((change) => change.shift === shift))}
        keyOf={(_, index) => index}
        columns={[
          {
            title: 'Subscriber',
            cell: ({ subscriber }) => <Destination to={subscriber} />,
            className: 'whitespace-nowrap',
          },
          { title: 'Change', cell: ({ shift }) => <Badge tone={SHIFTS[shift][1]}>{SHIFTS[shift][0]}</Badge> },
          {
            title: 'Events',
            cell: ({ events, analysisGaps }) => (
              <>
                <p className="wrap-anywhere whitespace-pre-line font-mono text-xs leading-5">{events.join('\n')}</p>
                <p className="wrap-anywhere text-muted text-xs">
                  <Sentence>{analysisGaps.map(({ reason }) => reason).join(' ')}</Sentence>
                </p>
              </>
            ),
          },
          { title: 'From', cell: ({ source }) => <ObjectLink object={source} />, className: 'whitespace-nowrap' },
        ]}
      />
    </Card>
  );
}
