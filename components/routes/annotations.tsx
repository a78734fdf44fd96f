import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type {
  RouteAnnotationFieldsFragment,
  RouteAnnotationRole,
  RouteHostFieldsFragment,
} from '@/client/generated/graphql';
import { objectHref, refName } from '@/client/refs';
import { formatPath } from '@/common/field';
import { keyOfRef } from '@/common/object';
import { counted } from '@/common/text';
import { Badge } from '@/components/ui/badge';
import { type Column, Table } from '@/components/ui/table';
import { Name, Sentence, TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment RouteAnnotationFields on RouteAnnotation { name role explanation ignored }
`);

type Sources = RouteHostFieldsFragment['sources'];
type Line = RouteAnnotationFieldsFragment & Pick<Sources[number], 'object'>;

const ROLES: Readonly<Record<RouteAnnotationRole, readonly [Tone, string]>> = {
  MODELLED: ['neutral', 'Modelled'],
  GUARD: ['accent', 'Guard'],
  TUNING: ['neutral', 'Tuning'],
  UNKNOWN: ['warning', 'Unknown'],
};

const COLUMNS: readonly Column<Line>[] = [
  {
    title: 'Annotation',
    className: 'w-[28%]',
    cell: ({ name }) => (
      <span title={name} className="wrap-anywhere font-mono text-xs">
        {name.slice(name.indexOf('/') + 1)}
      </span>
    ),
  },
  { title: 'Counts as', className: 'w-28', cell: ({ role }) => <Badge tone={ROLES[role][0]}>{ROLES[role][1]}</Badge> },
  {
    title: 'What it does',
    cell: ({ explanation, ignored }) => (
      <div className="wrap-anywhere flex flex-col gap-0.5">
        {explanation && (
          <p>
            <Sentence>{explanation}</Sentence>
          </p>
        )}
        {ignored && (
          <p>
            <Badge tone="warning">Ignored</Badge> <Sentence>{ignored}</Sentence>
          </p>
        )}
      </div>
    ),
  },
  {
    title: 'Written in',
    className: 'w-[20%]',
    cell: ({ object, name }) => (
      <TextLink href={objectHref(object, formatPath(['metadata', 'annotations', name]))}>
        <Name>{refName(object)}</Name>
      </TextLink>
    ),
  },
];

interface Props {
  readonly host: string;
  readonly sources: Sources;
  readonly isOpen: boolean | undefined;
}

/** How far each annotation of a host's routes is understood. */
export function Annotations({ host, sources, isOpen }: Props): ReactNode {
  const lines = sources.flatMap(({ object, annotations }) => annotations.map((it) => ({ ...it, object })));
  if (lines.length === 0) return null;
  const unknown = lines.filter(({ role }) => role === 'UNKNOWN').length;
  return (
    <details open={isOpen}>
      <summary className="px-4 py-2">
        {counted(lines.length, 'annotation')} {unknown > 0 && <Badge tone="warning">{`${unknown} unknown`}</Badge>}
      </summary>
      <div className="border-t">
        <Table
          label={`Annotations of ${host}`}
          columns={COLUMNS}
          rows={lines}
          keyOf={({ object, name }) => `${keyOfRef(object)} ${name}`}
        />
      </div>
    </details>
  );
}
