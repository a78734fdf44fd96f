import type { ReactNode } from 'react';
import type { OverviewQuery } from '@/client/generated/graphql';
import { useSource } from '@/client/session';
import { counted } from '@/common/text';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Notice } from '@/components/ui/states';
import { Code } from '@/components/ui/text';

interface Props {
  readonly sourceGaps: OverviewQuery['state']['sourceGaps'];
  readonly problems: OverviewQuery['state']['problems'];
  readonly passedOver: OverviewQuery['source']['passedOver'];
}

const MAX_LINES = 100;

/** What the findings cannot speak for. */
export function BlindSpots({ sourceGaps, problems, passedOver }: Props): ReactNode {
  const forbidden = useSource().kinds.filter(({ coverage }) => coverage === 'FORBIDDEN');
  const problemLines = problems.map(
    ({ message, location }) => [location ? `${location.file}:${location.line}` : '', message] as const,
  );
  const details = [
    problems.length > 0 && (
      <Lines
        key="problems"
        isOpen={problems.length <= 5}
        summary={`${counted(problems.length, 'document')} could not be used as written, so the answers may lack what they define`}
        lines={problemLines}
      />
    ),
    forbidden.length > 0 && (
      <Lines
        key="forbidden"
        summary={`You may not list ${counted(forbidden.length, 'kind')} in every namespace, so what depends on them is unknown there`}
        lines={forbidden.map(({ kind }) => [kind, ''])}
      />
    ),
  ];
  return (
    <>
      <SourceGaps gaps={sourceGaps} isOpen>
        {details.some(Boolean) && details}
      </SourceGaps>
      {passedOver.length > 0 && (
        <Notice>
          <Lines
            summary={`${counted(passedOver.length, 'file')} passed over`}
            lines={passedOver.map(({ file, reason }) => [file, reason])}
          />
        </Notice>
      )}
    </>
  );
}

function Lines({
  summary,
  lines,
  isOpen,
}: {
  summary: string;
  lines: readonly (readonly [string, string])[];
  isOpen?: boolean;
}): ReactNode {
  return (
    <details open={isOpen}>
      <summary className="font-medium">{summary}</summary>
      <ul className="mt-1 flex flex-col gap-0.5">
        {lines.slice(0, MAX_LINES).map(([place, text]) => (
          <li key={`${place} ${text}`}>
            {place && <Code>{place}</Code>} {text}
          </li>
        ))}
        {lines.length > MAX_LINES && <li>and {(lines.length - MAX_LINES).toLocaleString('en')} more</li>}
      </ul>
    </details>
  );
}
