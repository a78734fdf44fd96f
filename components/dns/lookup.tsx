import clsx from 'clsx';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DnsAnswerType, DnsLookupFieldsFragment, DnsLookupOutcome } from '@/client/generated/graphql';
import { objectHref, plainRef, type Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { Badge, Status } from '@/components/ui/badge';
import { SearchInput } from '@/components/ui/fields';
import { Notice } from '@/components/ui/states';
import { TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment DnsLookupFields on DnsLookup {
    libc outcome wasted summary notes assumptions
    queries { name sent answer { type explanation addresses object { ...RefFields } } }
  }
`);

const LookupQuery = graphql(`
  query DnsLookup($view: ViewInput!, $ref: ObjectRefInput!, $name: String!) {
    state(view: $view) { dnsPod(ref: $ref) { lookup(name: $name) { ...DnsLookupFields } } }
  }
`);

const ANSWERS: Readonly<Record<DnsAnswerType | DnsLookupOutcome, readonly [string, Tone]>> = {
  ANSWERED: ['Answered', 'ok'],
  NO_SUCH_NAME: ['No such name', 'neutral'],
  NO_RECORD: ['No address', 'neutral'],
  OUTSIDE: ['Asked outside', 'accent'],
  NOT_FOUND: ['Not found', 'error'],
  UNKNOWN: ['Unknown', 'warning'],
};

interface Props {
  readonly pod: Ref;
  readonly name: string;
  readonly onNameChange: (name: string) => void;
}

export function Lookup({ pod, name, onNameChange }: Props): ReactNode {
  const { data, error } = useViewQuery(LookupQuery, { ref: plainRef(pod), name }, { pause: name.trim() === '' });
  return (
    <div className="flex flex-col gap-3">
      <SearchInput label="Name to look up" className="w-full" value={name} onChange={onNameChange} />
      {name.trim() === '' && (
        <p className="text-muted">
          Type a Service’s name, or a host such as api.example.com, to see what the pod would ask.
        </p>
      )}
      {error && <Notice tone="warning">{error.message}</Notice>}
      {data?.state.dnsPod?.lookup.map((lookup) => (
        <Queries key={lookup.libc} lookup={lookup} />
      ))}
    </div>
  );
}

function Queries({ lookup }: { lookup: DnsLookupFieldsFragment }): ReactNode {
  const { libc, outcome, wasted, summary, notes, assumptions, queries } = lookup;
  const name = libc.toLowerCase();
  return (
    <section aria-label={name} className="flex flex-col gap-1 border-t pt-3">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="font-semibold">{name}</h3>
        <span className="grow text-muted text-xs">{libc === 'GLIBC' ? 'Debian, Ubuntu, UBI' : 'Alpine'}</span>
        {wasted > 0 && <Badge tone="warning">{`${wasted} wasted`}</Badge>}
        <Badge tone={ANSWERS[outcome][1]}>{ANSWERS[outcome][0]}</Badge>
      </div>
      <p className="wrap-anywhere">{summary}</p>
      <p className="text-muted text-xs">{notes.join(' ')}</p>
      {assumptions.length > 0 && (
        <p className="wrap-anywhere text-muted text-xs">{`Assumed: ${assumptions.join(' ')}`}</p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard */}
      <ol tabIndex={0} aria-label={`Queries of ${name}`} className="max-h-56 overflow-y-auto text-xs">
        {queries
          .filter(({ sent }) => sent)
          .map(({ name: asked, answer }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a name may be asked twice
            <li key={index} className="flex items-baseline gap-2 py-0.5">
              <span className="w-4 shrink-0 text-right text-muted tabular-nums">{index + 1}</span>
              <span className={clsx('wrap-anywhere grow font-mono', index < wasted && 'text-muted')}>
                {answer.object ? <TextLink href={objectHref(answer.object)}>{asked}</TextLink> : asked}
                {answer.object && (
                  <span className="block font-sans text-muted">{`${answer.explanation} ${answer.addresses.join(', ')}`}</span>
                )}
              </span>
              <Status tone={ANSWERS[answer.type][1]} title={answer.explanation}>
                {ANSWERS[answer.type][0]}
              </Status>
            </li>
          ))}
      </ol>
    </section>
  );
}
