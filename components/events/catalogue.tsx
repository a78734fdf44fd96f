import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { EventKindEntryFragment } from '@/client/generated/graphql';
import { objectHref } from '@/client/refs';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Empty } from '@/components/ui/states';
import { Table } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text';
import { formHref } from './links';

graphql(`
  fragment EventKindEntry on EventKind {
    apiVersion kind description problems
    crd { ...RefFields }
    eventTypes { type description }
  }
`);

export function Catalogue({
  kinds,
  namespace,
}: {
  kinds: readonly EventKindEntryFragment[];
  namespace: string;
}): ReactNode {
  return (
    <Table
      label="Kinds of event source"
      rows={kinds}
      keyOf={({ apiVersion, kind }) => `${apiVersion} ${kind}`}
      empty={
        <Empty title="No kind of event source is installed">
          A kind appears here as soon as its CRD does, labelled duck.knative.dev/source.
        </Empty>
      }
      columns={[
        {
          title: 'Kind',
          cell: ({ kind, apiVersion, crd }) => (
            <>
              <p className="font-medium">{crd ? <TextLink href={objectHref(crd)}>{kind}</TextLink> : kind}</p>
              <p className="whitespace-nowrap text-muted text-xs">{apiVersion}</p>
            </>
          ),
        },
        {
          title: 'What it does',
          cell: ({ description, problems, crd }) => (
            <>
              {description}{' '}
              {!crd && <Badge title="Signalbox knows this kind, though its CRD is not in this view.">Built in</Badge>}
              {problems.map((problem) => (
                <p key={problem} className="text-warning">
                  {problem}
                </p>
              ))}
            </>
          ),
        },
        { title: 'Event types', cell: ({ eventTypes }) => <EventTypes eventTypes={eventTypes} /> },
        {
          title: 'Actions',
          untitled: true,
          className: 'text-right',
          cell: ({ apiVersion, kind }) => (
            <ButtonLink small icon={Plus} aria-label={`New ${kind}`} href={formHref({ apiVersion, kind, namespace })}>
              New
            </ButtonLink>
          ),
        },
      ]}
    />
  );
}

const TYPES_SHOWN = 6;

function EventTypes({ eventTypes }: Pick<EventKindEntryFragment, 'eventTypes'>): ReactNode {
  if (eventTypes.length === 0) return <span className="text-muted">None declared</span>;
  const lines = eventTypes.map(({ type, description }) => (
    <p key={type} title={description ?? undefined} className="font-mono text-xs leading-5">
      {type}
    </p>
  ));
  return (
    <>
      {lines.slice(0, TYPES_SHOWN)}
      {lines.length > TYPES_SHOWN && (
        <details>
          <summary className="text-muted text-xs">{`${lines.length - TYPES_SHOWN} more`}</summary>
          {lines.slice(TYPES_SHOWN)}
        </details>
      )}
    </>
  );
}
