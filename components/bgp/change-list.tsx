import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import type { BgpChangeFieldsFragment, BgpChangePageFieldsFragment, BgpEffect } from '@/client/generated/graphql';
import { counted } from '@/common/text';
import { DiffView } from '@/components/editor/diff-view';
import { Badge } from '@/components/ui/badge';
import { Facts } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { FaultList } from './faults';
import { ConfigurationLinks, NodeLinks } from './parts';

graphql(`
  fragment BgpChangeFields on BgpGroupChange {
    effect areStandIns nodeCount nodeNames(first: 5) before after
    joined { ...RefFields }
    left { ...RefFields }
    gained { description }
    lost { description }
    restarted { description }
    faults(folded: true) { ...BgpFaultFields }
  }
`);

graphql(`
  fragment BgpChangePageFields on BgpGroupChangePage { totalCount items { ...BgpChangeFields } }
`);

const EFFECTS: Readonly<Record<BgpEffect, { word: string; tone: Tone; note?: string }>> = {
  FAILS: {
    word: 'Refused',
    tone: 'error',
    note: 'The previous configuration stays, and no later change gets through.',
  },
  STILL_FAILS: { word: 'Still refused', tone: 'error', note: 'The change has no effect until these are cured.' },
  CHANGES: { word: 'Changes', tone: 'accent' },
  RECOVERS: { word: 'Recovers', tone: 'ok', note: 'What ran until now is not known, so this lists all that will.' },
  ADDED: { word: 'New', tone: 'accent' },
  REMOVED: { word: 'Removed', tone: 'warning' },
};

const EXCHANGES_SHOWN = 20;

/** For a flush Card. */
export function ChangeList({ changes: { items, totalCount } }: { changes: BgpChangePageFieldsFragment }): ReactNode {
  return (
    <div className="divide-y">
      {items.map((change, index) => (
        <Change key={change.nodeNames[0]} change={change} startsOpen={index === 0 && change.effect === 'CHANGES'} />
      ))}
      {totalCount > items.length && (
        <p className="px-4 py-2 text-muted">
          Showing the gravest {items.length} of {counted(totalCount, 'group')}. "signalbox bgp changes" lists them all.
        </p>
      )}
    </div>
  );
}

function Change({ change, startsOpen }: { change: BgpChangeFieldsFragment; startsOpen: boolean }): ReactNode {
  const { effect, nodeNames, before, after, joined, left, gained, lost, restarted, faults } = change;
  const { word, tone, note } = EFFECTS[effect];
  const [isOpen = startsOpen, setOpen] = useState<boolean>();
  return (
    <div>
      <div className="flex flex-col gap-2 px-4 py-3">
        <div className="flex flex-wrap items-center gap-x-2">
          <Badge tone={tone}>{word}</Badge>
          <NodeLinks {...change} />
          {change.areStandIns && <span className="text-muted">(made up, as no Node is in view)</span>}
          {note && <span className="text-muted">{note}</span>}
        </div>
        <Facts
          facts={[
            ['Newly selected by', joined.length > 0 && <ConfigurationLinks refs={joined} />],
            ['No longer selected by', left.length > 0 && <ConfigurationLinks refs={left} />],
            ['Restarts', restarted.length > 0 && <Exchanges exchanges={restarted} className="text-warning" />],
            ['Stops', lost.length > 0 && <Exchanges exchanges={lost} className="text-error" />],
            [effect === 'RECOVERS' ? 'Will be' : 'Starts', gained.length > 0 && <Exchanges exchanges={gained} />],
          ]}
        />
      </div>
      <FaultList faults={faults} />
      {before !== after && (
        <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary className="px-4 pb-2 text-muted">frr.conf of {nodeNames[0]}</summary>
          {isOpen && (
            <div className="max-h-[32rem] overflow-y-auto border-t">
              <DiffView label={`frr.conf of ${nodeNames[0]}`} before={before} after={after} context={2} />
            </div>
          )}
        </details>
      )}
    </div>
  );
}

function Exchanges({
  exchanges,
  className,
}: {
  exchanges: readonly { description: string }[];
  className?: string;
}): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? exchanges : exchanges.slice(0, EXCHANGES_SHOWN);
  return (
    <ul className={className}>
      {shown.map(({ description }) => (
        <li key={description}>{description}</li>
      ))}
      {shown.length < exchanges.length && (
        <li>
          <button type="button" className="text-accent hover:underline" onClick={() => setShowsAll(true)}>
            Show all {exchanges.length.toLocaleString('en')}
          </button>
        </li>
      )}
    </ul>
  );
}
