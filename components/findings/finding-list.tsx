import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { FindingFieldsFragment, FixFieldsFragment, Severity } from '@/client/generated/graphql';
import { keyOfRef } from '@/common/object';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { OriginLink } from '@/components/ui/object-link';
import { Sentence } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment FixFields on Fix {
    title description
    objects { ref { ...RefFields } manifest from: replaces }
    deletions { ...RefFields }
  }
`);

graphql(`
  fragment FindingFields on Finding {
    code severity message subject path
    object { ...RefFields }
    location { file line column }
    related { ...OriginFields }
    fixes { ...FixFields }
    type { title explanation }
  }
`);

export const SEVERITY_TONE: Readonly<Record<Severity, Tone>> = { ERROR: 'error', WARNING: 'warning', INFO: 'neutral' };
export const SEVERITY_WORD: Readonly<Record<Severity, string>> = { ERROR: 'Error', WARNING: 'Warning', INFO: 'Note' };

export function gravestFirst<Item extends { readonly severity: Severity }>(findings: readonly Item[]): Item[] {
  return Object.keys(SEVERITY_WORD).flatMap((level) => findings.filter(({ severity }) => severity === level));
}

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  return <Badge tone={SEVERITY_TONE[severity]}>{SEVERITY_WORD[severity]}</Badge>;
}

interface Props {
  readonly findings: readonly FindingFieldsFragment[];
  /** False for findings that are already gone. */
  readonly offersFixes?: boolean;
  /** For a narrow pane beside the object itself, whose name need not be repeated. */
  readonly compact?: boolean;
}

/** For a flush Card. */
export function FindingList({ findings, offersFixes, compact }: Props): ReactNode {
  return (
    <ul className="divide-y">
      {gravestFirst(findings).map((finding) => (
        <li key={keyOfFinding(finding)} className="flex gap-3 px-4 py-3">
          <span className="w-16 shrink-0">
            <SeverityBadge severity={finding.severity} />
          </span>
          <div className="flex min-w-0 grow flex-col gap-1">
            <details>
              <summary className="w-fit list-none" title="What this means">
                <span className="mr-2 font-medium">{finding.type.title}</span>
                <span className="font-mono text-muted text-xs underline decoration-dotted underline-offset-2">
                  {finding.code}
                </span>
              </summary>
              <p className="my-1 max-w-4xl rounded-md bg-sunken px-3 py-2">
                <Sentence>{finding.type.explanation}</Sentence>
              </p>
            </details>
            <FindingBody finding={finding} offersFixes={offersFixes} compact={compact} />
          </div>
        </li>
      ))}
    </ul>
  );
}

export function keyOfFinding({ code, object, path, subject, message }: FindingFieldsFragment): string {
  return [code, keyOfRef(object), path, subject, message].join();
}

/** Its message, its places and its fixes. */
export function FindingBody({
  finding,
  offersFixes = true,
  compact,
}: Omit<Props, 'findings'> & { finding: FindingFieldsFragment }): ReactNode {
  return (
    <>
      <p className="wrap-anywhere max-w-4xl">
        <Sentence>{finding.message}</Sentence>
      </p>
      {[...(compact ? [] : [finding]), ...finding.related].slice(0, 4).map((origin, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two origins may be the same place
        <OriginLink key={index} origin={origin} />
      ))}
      {offersFixes && finding.fixes.length > 0 && (
        <div className="mt-1 flex flex-col gap-1.5">
          {finding.fixes.map((fix) => (
            <FixOffer key={fix.title} fix={fix} />
          ))}
        </div>
      )}
    </>
  );
}

/** One click puts it into the draft. */
export function FixOffer({ fix }: { fix: FixFieldsFragment }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <Button small icon={Wrench} onClick={() => draft.add(fix)}>
        {fix.title}
      </Button>
      <span className="text-muted text-xs">
        <Sentence>{fix.description}</Sentence>
      </span>
    </div>
  );
}
