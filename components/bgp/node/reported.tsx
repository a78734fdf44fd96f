import { RadioTower } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpNodeFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { CodeEditor } from '@/components/editor/code-editor';
import { Status } from '@/components/ui/badge';
import { Answer, CoverageNotice, Empty } from '@/components/ui/states';
import { Facts } from '@/components/ui/text';
import { FRR } from './frr-language';

const CoverageQuery = graphql(`
  query BgpNodeStateCoverage($view: ViewInput!) {
    state(view: $view) { coverage(kind: "FRRNodeState.frrk8s.metallb.io") }
  }
`);

export function Reported({ node: { config, reported } }: { node: BgpNodeFieldsFragment }): ReactNode {
  if (!reported) return <NothingReported />;
  return (
    <div className="flex h-full flex-col divide-y">
      <div className="flex max-h-1/2 flex-col gap-2 overflow-y-auto px-4 py-3">
        <Facts
          facts={[
            ['Last conversion', <Result key="conversion" result={reported.conversion} />],
            ['Last reload', <Result key="reload" result={reported.reload} />],
          ]}
        />
        <p className="text-muted">
          FRR reorders and rewrites what it is given, so the two texts below differ even when nothing has drifted.
        </p>
      </div>
      <div className="grid min-h-0 grow basis-0 grid-cols-2 grid-rows-1 divide-x">
        <Text title="Predicted" text={config} absent="There is no valid merge to predict" />
        <Text title="Running" text={reported.runningConfig} absent="None is reported" />
      </div>
    </div>
  );
}

function NothingReported(): ReactNode {
  return (
    <Answer of={useViewQuery(CoverageQuery, {})}>
      {({ state: { coverage } }) =>
        coverage === 'READ' ? (
          <Empty icon={RadioTower} title="This node has no FRRNodeState">
            The daemon writes one on each node of a live cluster where it runs.
          </Empty>
        ) : (
          <div className="p-4">
            <CoverageNotice what="FRRNodeStates" coverage={coverage} />
          </div>
        )
      }
    </Answer>
  );
}

function Result({ result }: { result: string | null | undefined }): ReactNode {
  if (!result) return <Status>Not reported</Status>;
  if (result === 'success') return <Status tone="ok">Success</Status>;
  return (
    <span className="flex items-baseline gap-3">
      <Status tone="error">Failed</Status>
      <span className="whitespace-pre-wrap font-mono text-xs">{result.replace(/^failed: /, '')}</span>
    </span>
  );
}

function Text({ title, text, absent }: { title: string; text: string | null | undefined; absent: string }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col">
      <h2 className="border-b px-4 py-1 font-medium text-muted text-xs">{title}</h2>
      <div className="min-h-0 grow basis-0">
        {text ? <CodeEditor label={`${title} configuration`} language={FRR} value={text} /> : <Empty title={absent} />}
      </div>
    </div>
  );
}
