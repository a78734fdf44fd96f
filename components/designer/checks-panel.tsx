import { CircleCheck, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DesignPreviewQuery, FindingFieldsFragment } from '@/client/generated/graphql';
import type { QueryResult } from '@/client/use-query';
import { FindingList, SEVERITY_TONE, SeverityBadge } from '@/components/findings/finding-list';
import type { RequestForm } from '@/components/trace/request';
import { TrialRequest } from '@/components/trace/trial-request';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import type { Design } from './design';
import { RoutePicture } from './route-picture';
import { TestList } from './test-list';

interface Props {
  readonly result: QueryResult<DesignPreviewQuery>;
  /** Nothing has been typed yet, so there is nothing to find fault with. */
  readonly isBlank: boolean;
  readonly design: Design | undefined;
  readonly onChange: (design: Design) => void;
}

/** Whether the design does what was meant: its picture, its findings, a trial request and its tests. */
export function ChecksPanel({ result, isBlank, design, onChange }: Props): ReactNode {
  const [tab, setTab] = useState<'picture' | 'findings' | 'trial' | 'tests'>('picture');
  // It is kept here, so that it outlives a change of tab.
  const [typed, setTyped] = useState<Partial<RequestForm>>({});
  const picture = result.data?.state.routePicture;
  const findings = (!isBlank && result.data?.state.findings.items) || [];
  const tests = result.data?.state.designTests ?? [];
  const changeTests = (change: (tests: Tests) => Tests): void => {
    const next = change(design?.spec.tests ?? []);
    if (design) onChange({ ...design, spec: { ...design.spec, tests: next.length > 0 ? next : undefined } });
  };
  const tabs = [
    { value: 'picture', label: 'Picture' },
    {
      value: 'findings',
      label: <>Findings {findings[0] && <Badge tone={SEVERITY_TONE[findings[0].severity]}>{findings.length}</Badge>}</>,
    },
    { value: 'trial', label: 'Try a request' },
    {
      value: 'tests',
      label: (
        <>
          Tests{' '}
          {tests.length > 0 && (
            <Badge tone={tests.some(({ passed }) => passed === false) ? 'error' : 'neutral'}>{tests.length}</Badge>
          )}
        </>
      ),
    },
  ] as const;
  return (
    <Card flush className="min-h-0">
      <Tabs label="Checks" className="h-full" value={tab} onChange={setTab} tabs={tabs}>
        <div className="relative h-full overflow-y-auto">
          {tab === 'picture' && (
            <Answer of={result}>
              {() => {
                if (picture && !isBlank) {
                  return (
                    <div className="flex h-full flex-col">
                      <RoutePicture picture={picture} />
                      <GravestFinding findings={findings} onOpen={() => setTab('findings')} />
                    </div>
                  );
                }
                if (findings.length > 0) return <FindingList findings={findings} compact />;
                return <Empty icon={Workflow} title="The route is drawn here once a gateway serves it" />;
              }}
            </Answer>
          )}
          {tab === 'findings' && (
            <Answer of={result}>
              {() =>
                findings.length > 0 ? (
                  <FindingList findings={findings} compact />
                ) : (
                  <Empty
                    icon={isBlank ? undefined : CircleCheck}
                    title={isBlank ? 'Findings appear as you type' : 'No findings'}
                  />
                )
              }
            </Answer>
          )}
          {tab === 'trial' && (
            <div className="p-3">
              <TrialRequest
                typed={typed}
                onType={setTyped}
                defaultUrl={`http://${design?.spec.hosts?.[0]?.replace('*', 'www') ?? 'example.com'}/`}
                onSaveAsTest={(test) => changeTests((all) => [...all, test])}
              />
            </div>
          )}
          {tab === 'tests' && (
            <TestList results={tests} onRemove={(index) => changeTests((all) => all.toSpliced(index, 1))} />
          )}
        </div>
      </Tabs>
    </Card>
  );
}

/** Below the picture, so that a good-looking route does not hide a fault. */
function GravestFinding({
  findings,
  onOpen,
}: {
  findings: readonly FindingFieldsFragment[];
  onOpen: () => void;
}): ReactNode {
  const [first, ...others] = findings;
  if (!first || first.severity === 'INFO') return null;
  return (
    <button
      type="button"
      onClick={onOpen}
      className="flex h-8 shrink-0 items-center gap-2 border-t px-3 hover:bg-canvas"
    >
      <SeverityBadge severity={first.severity} />{' '}
      <span className="truncate">{`${first.type.title}${others.length > 0 ? `, and ${others.length} more` : ''}`}</span>
    </button>
  );
}

type Tests = NonNullable<Design['spec']['tests']>;
