import type { ReactNode } from 'react';
import type { DraftEntry } from '@/client/draft-format';
import { useViewQuery } from '@/client/use-query';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Button } from '@/components/ui/button';
import { Answer } from '@/components/ui/states';
import { CallerGroups } from './caller-groups';
import { Assumptions, ForwardedRequest, Shares } from './endings';
import { TraceQuery } from './query';
import { hasHalfACaller, hasHalfAToken, lacksUrl, type RequestForm, requestOf } from './request';
import { RequestFields } from './request-fields';
import type { RouteTest } from './route-test';
import { SharingNote } from './sharing-note';
import { StepRules, stepKey, stepTitle } from './step';
import { TraceSummary } from './summary';
import { useSharedRequest } from './use-shared-request';

interface Props {
  /** Traced until the user types another. */
  readonly defaultUrl: string;
  /** The fields that the user has filled in. */
  readonly typed: Partial<RequestForm>;
  readonly onType: (typed: Partial<RequestForm>) => void;
  /** Laid over the draft without being saved. */
  readonly trying?: readonly DraftEntry[];
  readonly onSaveAsTest?: (test: RouteTest) => void;
}

/** A compact trace that always includes the draft. */
export function TrialRequest({ defaultUrl, typed, onType, trying, onSaveAsTest }: Props): ReactNode {
  const form = { url: defaultUrl, method: 'GET', headers: '', gateway: '', from: '', ...typed };
  const isBlank = lacksUrl(form) || hasHalfACaller(form) || hasHalfAToken(form);
  const result = useViewQuery(TraceQuery, { request: requestOf(form) }, { pause: isBlank, draft: 'always', trying });
  const shared = useSharedRequest(form, result.data?.state.trace, { draft: 'always', trying });
  return (
    <div className="flex flex-col gap-3">
      <RequestFields
        compact
        form={form}
        onChange={({ url, ...rest }) => onType(url === defaultUrl ? rest : { url, ...rest })}
      />
      {!isBlank && (
        <Answer of={result}>
          {({ state: { trace, sourceGaps } }) => (
            <>
              <CallerGroups callers={trace.callers} onChoose={(from) => onType({ ...typed, from })} />
              <div className="flex items-start justify-between gap-2">
                <TraceSummary trace={trace} />
                {onSaveAsTest && <SaveButton test={result.isCurrent ? shared.test : undefined} onSave={onSaveAsTest} />}
              </div>
              <Shares trace={trace} />
              <SharingNote shared={shared} />
              <SourceGaps gaps={sourceGaps} />
              {trace.steps.map((step, index) => (
                <details key={stepKey(step, index)} className="overflow-hidden rounded-md border">
                  <summary className="px-3 py-2">
                    <span className="font-medium">
                      {step.rule
                        ? `Rule ${step.rule.number}${step.rule.name ? ` (${step.rule.name})` : ''} wins`
                        : 'No rule fits'}
                    </span>
                    <span className="text-muted">{` · ${stepTitle(step)}`}</span>
                  </summary>
                  <div className="border-t">
                    <StepRules step={step} />
                  </div>
                </details>
              ))}
              {trace.forwarded && <ForwardedRequest forwarded={trace.forwarded} url={trace.request.url} />}
              {trace.assumptions.length > 0 && (
                <details>
                  <summary className="text-muted">{`Assumed (${trace.assumptions.length})`}</summary>
                  <Assumptions assumptions={trace.assumptions} />
                </details>
              )}
            </>
          )}
        </Answer>
      )}
    </div>
  );
}

function SaveButton({ test, onSave }: { test: RouteTest | undefined; onSave: (test: RouteTest) => void }): ReactNode {
  return (
    <Button small disabled={!test} onClick={() => test && onSave(test)}>
      Save as test
    </Button>
  );
}
