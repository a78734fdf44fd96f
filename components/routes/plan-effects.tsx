import { ArrowRight, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { MoveKind, RouteEffectsFragment, TraceFieldsFragment } from '@/client/generated/graphql';
import { describeEndpoint } from '@/common/endpoint';
import { shareProvisos } from '@/components/review/provisos';
import { ForwardedRequest, Shares } from '@/components/trace/endings';
import { headlineOf } from '@/components/trace/headline';
import { traceHref } from '@/components/trace/request';
import { stepKey, stepTitle } from '@/components/trace/step';
import { TraceSummary } from '@/components/trace/summary';
import { Badge } from '@/components/ui/badge';
import { OriginLink } from '@/components/ui/object-link';
import { Card } from '@/components/ui/page';
import { Code, Sentence, TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment RouteEffects on Plan {
    requests(first: 30) {
      totalCount
      items { ...MovedRequestFields }
    }
    allRequests: requests(first: 500) { items { summary } }
  }
`);

graphql(`
  fragment MovedRequestFields on MovedRequest {
    kind summary matching where from to details exposure
    request { ...TraceRequestFields }
    before { ...TraceFields }
    after { ...TraceFields }
  }
`);

type Move = RouteEffectsFragment['requests']['items'][number];

const KINDS: Readonly<Record<MoveKind, readonly [Tone, string]>> = {
  STOPS: ['error', 'Stops'],
  UNKNOWN: ['warning', 'Unknown'],
  GUARD: ['accent', 'Guard'],
  ENTRY_POINT: ['accent', 'New entry'],
  BACKEND: ['accent', 'Moves'],
  SHARE: ['accent', 'New shares'],
  ANSWER: ['accent', 'New answer'],
  REWRITE: ['neutral', 'Rewritten'],
  HEADERS: ['neutral', 'Headers'],
  SETTINGS: ['neutral', 'Settings'],
  STARTS: ['ok', 'Starts'],
};

const EXPOSED = ['error', 'Exposed'] as const;

export function RouteEffects({ plan }: { plan: RouteEffectsFragment }): ReactNode {
  const { requests, allRequests } = plan;
  if (requests.totalCount === 0) return null;
  const further = allRequests.items.slice(requests.items.length);
  const more = requests.totalCount - requests.items.length;
  const { notes, shorten } = shareProvisos([
    ...requests.items.flatMap(({ from, to, after }) => [...(from === to ? [] : [from, to]), caveatOf(after) ?? '']),
    ...further.map(({ summary }) => summary),
  ]);
  return (
    <Card flush title="Requests that move" description="One example for each kind of request.">
      {notes.map((note, index) => (
        <p key={note} className="wrap-anywhere border-b px-4 py-2 text-muted">
          <Sentence>{`Note ${index + 1}: unless ${note}.`}</Sentence>
        </p>
      ))}
      <ul className="divide-y">
        {requests.items.map((move) => (
          <MoveLine key={`${move.summary} ${move.where}`} move={move} shorten={shorten} />
        ))}
      </ul>
      {more > 0 && (
        <details className="border-t px-4 py-2">
          <summary className="text-muted">
            {`${more.toLocaleString('en')} more${more > further.length ? `, of which ${further.length} are shown` : ''}`}
          </summary>
          {[...new Set(further.map(({ summary }) => summary))].map((summary) => (
            <p key={summary} className="wrap-anywhere py-0.5">
              <Sentence>{shorten(summary)}</Sentence>
            </p>
          ))}
        </details>
      )}
    </Card>
  );
}

export function MoveLine({
  move: { kind, request, from, to, details, exposure, matching, where, before, after },
  shorten = (text) => text,
}: {
  move: Move;
  shorten?: (text: string) => string;
}): ReactNode {
  const [tone, word] = exposure && kind !== 'STOPS' ? EXPOSED : KINDS[kind];
  const caveat = caveatOf(after);
  return (
    <li>
      <details className="group">
        <summary className="flex list-none items-start gap-2 px-4 py-2.5 hover:bg-canvas">
          <ChevronRight aria-hidden className="mt-0.5 size-4 shrink-0 text-muted group-open:rotate-90" />
          <span className="w-22 shrink-0">
            <Badge tone={tone}>{word}</Badge>
          </span>
          <span className="wrap-anywhere flex min-w-0 grow flex-wrap gap-x-6 gap-y-0.5">
            <span className="min-w-[45%]">
              <span className="font-medium">
                {[request.method, request.url.replace(/^http:\/\//, '')].filter(Boolean).join(' ')}
              </span>
              {Object.entries(request.headers ?? {}).map(([name, value], index) => (
                <span key={name}>
                  {index === 0 ? ' with ' : ' and '}
                  <Code>{`${name}: ${value}`}</Code>
                </span>
              ))}
              {request.from && ` from ${describeEndpoint(request.from)}`}
              {request.gateway && (
                <span className="text-muted">
                  {request.gateway === 'mesh' ? ' in the mesh' : ` through ${request.gateway}`}
                </span>
              )}
            </span>
            {from !== to && (
              <span>
                <span className="text-muted">{shorten(from)}</span>{' '}
                <ArrowRight aria-label="becomes" className="inline size-3.5 text-muted" />{' '}
                <span className="font-medium">{shorten(to)}</span>
              </span>
            )}
            <span className="flex w-full flex-col gap-0.5 empty:hidden">
              {details.map((detail) => (
                <span key={detail} className={detail === exposure ? 'font-medium text-error' : undefined}>
                  <Sentence>{detail}</Sentence>
                </span>
              ))}
              {caveat && (
                <span className="text-muted text-xs">
                  <Sentence>{shorten(caveat)}</Sentence>
                </span>
              )}
            </span>
          </span>
        </summary>
        <div className="flex flex-col gap-3 border-t bg-canvas px-4 py-3">
          <p className="text-muted">
            <Sentence>{`It stands for ${describeMatching(matching)}, at ${where.join('; ')}. `}</Sentence>
            <TextLink href={traceHref(request)}>
              {request.jwt ? 'Open in Trace, without its token' : 'Open in Trace'}
            </TextLink>
          </p>
          <div className="grid gap-3 lg:grid-cols-2">
            <Side title="Before" trace={before} />
            <Side title="After" trace={after} />
          </div>
        </div>
      </details>
    </li>
  );
}

/** `matching` is a rule's conditions or, where policies tell the requests apart, a phrase that is whole already. */
function describeMatching(matching: string): string {
  if (matching.startsWith('requests ')) return matching;
  const requests = matching === 'every request' ? matching : `requests where \`${matching}\``;
  return `${requests} that no rule further up takes`;
}

/** `to` says only what differs, so a doubt or an obstacle that both sides share would not show until the line is opened. */
function caveatOf(after: TraceFieldsFragment): string | undefined {
  const { label, text } = headlineOf(after);
  if (after.expected) return `${label}. ${text}.`;
  return after.delivery?.reasons.length ? `${label}.` : undefined;
}

function Side({ title, trace }: { title: string; trace: TraceFieldsFragment }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-2 rounded-lg border bg-surface p-3">
      <h3 className="font-medium text-muted text-xs">{title}</h3>
      <TraceSummary trace={trace} />
      {trace.steps.map((step, index) => (
        <div key={stepKey(step, index)}>
          <p className="wrap-anywhere">
            {`${stepTitle(step)}: `}
            {step.rule ? <Sentence>{`rule ${step.rule.number}, \`${step.rule.match}\``}</Sentence> : 'no rule fits'}
          </p>
          {step.rule && <OriginLink origin={step.rule.origin} />}
        </div>
      ))}
      <Shares trace={trace} />
      {trace.forwarded && <ForwardedRequest forwarded={trace.forwarded} url={trace.request.url} />}
    </div>
  );
}
