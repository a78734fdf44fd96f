import { ChevronRight, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { draft } from '@/client/draft';
import type { FindingFieldsFragment } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { Button } from '@/components/ui/button';
import { Sentence } from '@/components/ui/text';
import { FindingBody, keyOfFinding, SeverityBadge } from './finding-list';

/** One line for each finding until it is opened. For a flush Card. */
export function FindingLines({ findings }: { findings: readonly FindingFieldsFragment[] }): ReactNode {
  return (
    <ul className="divide-y">
      {findings.map((finding) => (
        <Line key={keyOfFinding(finding)} finding={finding} />
      ))}
    </ul>
  );
}

function Line({ finding }: { finding: FindingFieldsFragment }): ReactNode {
  const { severity, type, object, code, fixes } = finding;
  const [isOpen, setOpen] = useState(false);
  // Where there is a choice of fixes, it should be made with the message in view.
  const fix = !isOpen && fixes.length === 1 ? fixes[0] : undefined;
  return (
    <li>
      <div className="flex items-center gap-2 pr-3 hover:bg-canvas">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="group flex h-10 min-w-0 grow items-center gap-2 pl-3 text-left focus-visible:-outline-offset-2"
        >
          <ChevronRight aria-hidden className="size-4 shrink-0 text-muted group-aria-expanded:rotate-90" />
          <span className="w-16 shrink-0">
            <SeverityBadge severity={severity} />
          </span>{' '}
          <span className="max-w-3/5 shrink-0 truncate font-medium">{type.title}</span>{' '}
          <span className="truncate text-muted">{`${object.kindLabel} ${refName(object)}`}</span>
        </button>
        {fix && (
          <Button small icon={Wrench} className="max-w-1/3" title={fix.description} onClick={() => draft.add(fix)}>
            <span className="truncate">{fix.title}</span>
          </Button>
        )}
      </div>
      {isOpen && (
        <div className="flex flex-col gap-1 pr-4 pb-3 pl-27">
          <FindingBody finding={finding} />
          <p className="mt-1 max-w-4xl text-muted text-xs">
            <span className="font-mono">{code}</span>: <Sentence>{type.explanation}</Sentence>
          </p>
        </div>
      )}
    </li>
  );
}
