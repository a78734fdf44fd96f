import { ArrowRightLeft, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { RouteHostFieldsFragment, RouteReadinessState } from '@/client/generated/graphql';
import { hrefWith, refName } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { FindingList, SEVERITY_TONE, SEVERITY_WORD } from '@/components/findings/finding-list';
import { Badge, Status } from '@/components/ui/badge';
import { Button, ButtonLink, IconButton } from '@/components/ui/button';
import { ObjectLink } from '@/components/ui/object-link';
import { Table } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { Annotations } from './annotations';
import { ConvertDialog } from './convert-dialog';
import { convertHref, convertsDirectly, routeEditorHref } from './links';
import { Rollouts } from './rollouts';
import { RuleTable } from './rule-table';

graphql(`
  fragment RouteHostFields on RouteHost {
    host internal sourceCount
    sources(first: $sources) { object { ...RefFields } stored { ...RefFields } readiness { state message } annotations { ...RouteAnnotationFields } rollout { ...RolloutFields } }
    tables { ...RouteTableFields }
    findings { ...FindingFields }
  }
`);

const READINESS: Readonly<Record<RouteReadinessState, readonly [Tone, string]>> = {
  READY: ['ok', 'Ready'],
  NOT_READY: ['error', 'Not ready'],
  PENDING: ['warning', 'Pending'],
  IN_DRAFT: ['accent', 'In your draft'],
  NO_STATUS: ['neutral', 'No status'],
};
/** More than these are listed below the rules, on the host's own page. */
export const SOURCES_BESIDE_HOST = 6;

interface Props {
  readonly host: RouteHostFieldsFragment;
  /** On the host's own page, where nothing is cut short. */
  readonly isAlone?: boolean;
}

export function HostCard({
  host: { host, internal, sources, sourceCount, tables, findings },
  isAlone,
}: Props): ReactNode {
  const href = hrefWith('/routes/', { host });
  const listsBelow = isAlone && sourceCount > SOURCES_BESIDE_HOST;
  return (
    <section aria-label={host} className="min-w-0 divide-y overflow-hidden rounded-lg border bg-surface">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-1 px-4 py-2">
        <div className="flex min-h-7 flex-wrap items-center gap-2">
          <h2 className="wrap-anywhere font-semibold">
            <TextLink href={href}>{host === '*' ? 'Any host (*)' : host}</TextLink>
          </h2>
          {internal && <Badge>Cluster-local</Badge>}
          {tables.every(({ ruleCount, unknown }) => ruleCount === 0 && !unknown) && (
            <Badge tone="error">Not served</Badge>
          )}
        </div>
        <ul aria-label="Objects" className="flex min-w-0 flex-col">
          {(listsBelow ? [] : sources).map((source) => (
            <li key={keyOfRef(source.object)}>
              <Source source={source} />
            </li>
          ))}
          {sourceCount > SOURCES_BESIDE_HOST && (
            <li className="py-1 text-right">
              {listsBelow ? (
                <span className="text-muted">{`Written in ${sourceCount} objects, listed below the rules`}</span>
              ) : (
                <TextLink href={href}>{`All ${sourceCount} objects`}</TextLink>
              )}
            </li>
          )}
        </ul>
      </div>
      {tables.map((table) => (
        <RuleTable
          key={JSON.stringify([table.entries, table.unknown])}
          host={host}
          table={table}
          allHref={isAlone ? undefined : href}
        />
      ))}
      <Rollouts sources={sources} isOpen={isAlone} />
      <Annotations host={host} sources={sources} isOpen={isAlone} />
      {findings.length > 0 && <HostFindings findings={findings} isOpen={isAlone} />}
      {listsBelow && (
        <Table
          label={`Objects of ${host}`}
          rows={sources}
          keyOf={({ object }) => keyOfRef(object)}
          columns={[
            {
              title: sources.length < sourceCount ? `The first ${sources.length} objects` : 'Objects',
              cell: (source) => <Source source={source} />,
            },
          ]}
        />
      )}
    </section>
  );
}

function Source({
  source: { object, stored, readiness },
}: {
  source: RouteHostFieldsFragment['sources'][number];
}): ReactNode {
  const [tone, word] = READINESS[readiness.state];
  const name = `${object.kindLabel} ${refName(object)}`;
  const conversion = stored && convertHref(object);
  const [isConverting, setConverting] = useState(false);
  const remove = (): void => {
    draft.discard([object]);
    if (stored) draft.add({ deletions: [stored] });
  };
  return (
    <div className="flex flex-col items-end">
      <div className="flex w-full items-center gap-3">
        <ObjectLink object={object} />
        <span className="ml-auto shrink-0 text-muted text-xs">
          <Status tone={tone} title={readiness.message ?? undefined}>
            {word}
          </Status>
        </span>
        <span className="flex">
          {conversion && (
            <ButtonLink small variant="quiet" icon={ArrowRightLeft} aria-label={`Convert ${name}`} href={conversion}>
              Convert
            </ButtonLink>
          )}
          {convertsDirectly(object) && (
            <Button
              small
              variant="quiet"
              icon={ArrowRightLeft}
              aria-label={`Convert ${name}`}
              onClick={() => setConverting(true)}
            >
              Convert
            </Button>
          )}
          <ButtonLink small variant="quiet" icon={Pencil} aria-label={`Edit ${name}`} href={routeEditorHref(object)}>
            Edit
          </ButtonLink>
          <IconButton label={`Delete ${name}, in the draft`} icon={Trash2} onClick={remove} />
        </span>
      </div>
      {isConverting && <ConvertDialog object={object} name={name} onClose={() => setConverting(false)} />}
      {readiness.state !== 'READY' && readiness.message && (
        <p className="max-w-xl text-right text-muted text-xs">{readiness.message}</p>
      )}
    </div>
  );
}

function HostFindings({
  findings,
  isOpen,
}: {
  findings: RouteHostFieldsFragment['findings'];
  isOpen?: boolean;
}): ReactNode {
  return (
    <details open={isOpen}>
      <summary className="px-4 py-2">
        <span className="inline-flex flex-wrap items-center gap-2 align-middle">
          {[...new Map(findings.map((finding) => [finding.code, finding])).values()].map(({ code, severity, type }) => (
            <Badge key={code} tone={SEVERITY_TONE[severity]}>{`${SEVERITY_WORD[severity]}: ${type.title}`}</Badge>
          ))}
        </span>
      </summary>
      <div className="border-t">
        <FindingList findings={findings} />
      </div>
    </details>
  );
}
