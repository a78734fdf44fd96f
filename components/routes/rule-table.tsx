import clsx from 'clsx';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RouteTableFieldsFragment } from '@/client/generated/graphql';
import { objectHref, refName } from '@/client/refs';
import { formatPercent, ReadyPods } from '@/components/trace/outcome';
import { traceHref } from '@/components/trace/request';
import { Badge } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import { type Column, Table } from '@/components/ui/table';
import { Name, Sentence, TextLink } from '@/components/ui/text';

graphql(`
  fragment RouteTableFields on RouteTable {
    entries { entry { label } ports }
    ruleCount unknown
    leftOut { reason origin { object { ...RefFields } path } }
    rules(first: $rules) {
      number name matches answer effects shadowed undecided
      origin { object { ...RefFields } path }
      example { ...TraceRequestFields }
      destinations { label percent fault object { ...RefFields } pods { ...BackendPodsFields } }
    }
  }
`);

type Rule = RouteTableFieldsFragment['rules'][number];

const COLUMNS: readonly Column<Rule>[] = [
  { title: '#', className: 'w-10 text-muted tabular-nums', cell: ({ number }) => number },
  { title: 'When', className: 'w-[38%]', cell: (rule) => <When rule={rule} /> },
  { title: 'Goes to', cell: (rule) => <GoesTo rule={rule} /> },
  {
    title: 'Written in',
    className: 'w-[20%]',
    cell: ({ origin: { object, path } }) => (
      <TextLink href={objectHref(object, path)} title={`${object.kindLabel} ${refName(object)} ${path}`}>
        <Name>{refName(object)}</Name>
      </TextLink>
    ),
  },
  {
    title: 'Example',
    untitled: true,
    className: 'w-16 text-right',
    cell: ({ example, number }) =>
      example && (
        <TextLink aria-label={`Trace a request for rule ${number}`} href={traceHref(example)}>
          Trace
        </TextLink>
      ),
  },
];

interface Props {
  readonly host: string;
  readonly table: RouteTableFieldsFragment;
  /** Where the rules that are cut off can be seen. */
  readonly allHref: string | undefined;
}

export function RuleTable({ host, table: { entries, rules, ruleCount, leftOut, unknown }, allHref }: Props): ReactNode {
  const where = entries
    .map(({ entry, ports }) => `${entry.label}${ports.length > 0 ? ` (${ports.join(', ')})` : ''}`)
    .join(' and ');
  return (
    <div>
      <div className="flex flex-col gap-1 border-b bg-canvas px-4 py-1.5 text-xs">
        {where && <p className="text-muted">{`Through ${where}`}</p>}
        {unknown && (
          <p className="wrap-anywhere">
            <Badge tone="warning">Not certain</Badge> <Sentence>{unknown}</Sentence>
          </p>
        )}
      </div>
      {rules.length > 0 && (
        <Table
          label={`Rules of ${host} through ${where}`}
          columns={COLUMNS}
          rows={rules}
          keyOf={({ number }) => number}
        />
      )}
      {ruleCount > rules.length && (
        <p className="border-t px-4 py-2 text-muted">
          {`Showing the first ${rules.length} of ${ruleCount} rules. `}
          {allHref && <TextLink href={allHref}>Show all</TextLink>}
        </p>
      )}
      {leftOut.map(({ origin, reason }) => (
        <p
          key={`${refName(origin.object)} ${origin.path} ${reason}`}
          className={clsx('px-4 py-2', rules.length > 0 && 'border-t')}
        >
          <span className="mr-2">
            <Badge>Left out</Badge>
          </span>
          <ObjectLink object={origin.object} path={origin.path} /> <span className="text-muted">{reason}</span>
        </p>
      ))}
    </div>
  );
}

function When({ rule: { name, matches, shadowed, undecided, number } }: { rule: Rule }): ReactNode {
  return (
    <div className="flex flex-col items-start gap-0.5">
      {name && <span className="font-medium">{name}</span>}
      {matches.map((match, index) => (
        <span key={match} className={clsx('wrap-anywhere font-mono text-xs leading-5', shadowed && 'text-muted')}>
          {index > 0 && <span className="text-muted">or </span>}
          {match === 'every request' && number > 1 && !shadowed ? 'every other request' : match}
        </span>
      ))}
      {shadowed && <Badge tone="warning">Never reached</Badge>}
      {undecided && <Badge>Not checked if reached</Badge>}
    </div>
  );
}

function GoesTo({ rule: { answer, destinations, effects } }: { rule: Rule }): ReactNode {
  return (
    <div className="flex flex-col gap-0.5">
      {answer && <span className="wrap-anywhere">{answer}</span>}
      {!answer && destinations.length === 0 && <span className="text-error">No backend</span>}
      {destinations.map(({ label, percent, object, fault, pods }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a rule may list one backend twice
        <div key={index} className={clsx('flex flex-wrap items-baseline gap-x-2', percent === 0 && 'text-muted')}>
          {destinations.length > 1 && <span className="min-w-9 text-right tabular-nums">{formatPercent(percent)}</span>}
          {object && percent > 0 ? (
            <TextLink href={objectHref(object)} className="max-w-[calc(100%-3rem)]">
              {label}
            </TextLink>
          ) : (
            <span className="wrap-anywhere">{label}</span>
          )}
          <span className="text-muted text-xs">
            <ReadyPods pods={pods} />
          </span>
          {fault && <span className="wrap-anywhere text-error text-xs">{fault}</span>}
        </div>
      ))}
      {effects.length > 0 && <span className="wrap-anywhere text-muted text-xs">{effects.join('; ')}</span>}
    </div>
  );
}
