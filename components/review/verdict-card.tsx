import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { ReviewedPlanFragment } from '@/client/generated/graphql';
import { hrefWith } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { HostLink } from '@/components/trace/host-link';
import { FoldedList } from '@/components/ui/folded-list';
import { ObjectLink } from '@/components/ui/object-link';
import { TONE_ICON } from '@/components/ui/states';
import { Sentence, TextLink } from '@/components/ui/text';
import { TONE_BACKGROUND, TONE_TEXT } from '@/components/ui/tone';
import { readSummary, reasonsBySubject, type SubjectReasons } from './verdict';

graphql(`
  fragment VerdictFields on PlanVerdict { hasEffects concerns summary reasons { concern subject message } }
`);

const ROWS_SHOWN = 3;
const MESSAGES_SHOWN = 2;

/** The answer, and who would suffer. Findings and what is not decided follow it, in cards of their own. */
export function VerdictCard({ plan, isBehind }: { plan: ReviewedPlanFragment; isBehind: boolean }): ReactNode {
  const { summary, reasons } = plan.verdict;
  const darkHosts = new Set(plan.darkHosts.flatMap(({ hosts }) => hosts));
  const partlyDarkHosts = new Set(plan.darkHosts.flatMap(({ partlyHosts }) => partlyHosts));
  const nameOf = (host: string): ReactNode => {
    if (darkHosts.has(host)) return <HostLink host={host} />;
    // A trace of `/` might be one that still works. The host's rules show which do not.
    return partlyDarkHosts.has(host) ? <TextLink href={hrefWith('/routes/', { host })}>{host}</TextLink> : host;
  };
  const subjectRow = ({ subject, messages }: SubjectReasons): ReactNode => (
    <Row key={subject} name={nameOf(subject)} messages={messages} />
  );
  const refusals = plan.changes
    .filter(({ verdict }) => verdict === 'REJECTED')
    .map(({ object, reason }) => (
      <Row key={keyOfRef(object)} name={<ObjectLink object={object} />} messages={[reason ?? '']} />
    ));
  return (
    <VerdictFrame summary={summary} note={whatStays(plan)} isBehind={isBehind}>
      <Section title="Outages" rows={reasonsBySubject(reasons, 'OUTAGE').map(subjectRow)} />
      <Section title="Protection that is lost" rows={reasonsBySubject(reasons, 'EXPOSURE').map(subjectRow)} />
      <Section title="Writes that would be refused" rows={refusals} />
    </VerdictFrame>
  );
}

/** "No request moves" is said only with no concern above a warning. The all-clear says it in its summary. */
function whatStays({ verdict: { hasEffects, concerns }, requests }: ReviewedPlanFragment): string | undefined {
  const isAllClear = !hasEffects && concerns.length === 0;
  const isHarmless = concerns.every((concern) => concern === 'WARNING');
  return isHarmless && !isAllClear && requests.totalCount === 0 ? 'No request moves.' : undefined;
}

interface FrameProps {
  readonly summary: string;
  readonly note?: string;
  /** The source has changed since, and a newer verdict is on its way. */
  readonly isBehind?: boolean;
  readonly children?: ReactNode;
}

export function VerdictFrame({ summary, note, isBehind, children }: FrameProps): ReactNode {
  const { lead, rest, tone: ownTone } = readSummary(summary);
  // A verdict that may be out of date keeps a warning colour, but loses a reassuring one.
  const tone = isBehind && (ownTone === 'ok' || ownTone === 'accent') ? 'neutral' : ownTone;
  const Icon = isBehind ? LoaderCircle : TONE_ICON[tone];
  return (
    <section aria-label="Verdict" className="overflow-hidden rounded-lg border bg-surface">
      <div role="status" className={clsx('flex items-start gap-2.5 px-4 py-3', TONE_BACKGROUND[tone])}>
        <Icon aria-hidden className={clsx('mt-0.5 size-5 shrink-0', TONE_TEXT[tone], isBehind && 'animate-spin')} />
        <div className="wrap-anywhere min-w-0 grow">
          <h2 className="text-base">
            <strong className={clsx('font-semibold', TONE_TEXT[tone])}>{lead}</strong>
            <Sentence>{rest}</Sentence>
          </h2>
          {note && <p className="text-muted">{note}</p>}
        </div>
        {isBehind && <span className="shrink-0 py-0.5 font-medium">May be out of date. Checking…</span>}
      </div>
      {children}
    </section>
  );
}

function Section({ title, rows }: { title: string; rows: readonly ReactNode[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <section aria-label={title} className="border-t px-4 py-3">
      <h3 className="mb-1 font-semibold">
        {title} <span className="ml-1 font-normal text-muted">{rows.length.toLocaleString('en')}</span>
      </h3>
      <FoldedList items={rows} limit={ROWS_SHOWN} />
    </section>
  );
}

function Row({ name, messages }: { name: ReactNode; messages: readonly string[] }): ReactNode {
  const items = messages.map((message) => (
    <li key={message} className="wrap-anywhere">
      <Sentence>{message}</Sentence>
    </li>
  ));
  return (
    <li className="grid grid-cols-[minmax(0,2fr)_minmax(0,5fr)] gap-x-4 py-1">
      <span className="wrap-anywhere font-medium">{name}</span>
      <FoldedList items={items} limit={MESSAGES_SHOWN} />
    </li>
  );
}
