import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { LabelLinks } from '../links';
import { ManifestDetails } from './manifest-details';
import { Section } from './section';

graphql(`
  fragment PreviewedObject on KubeObject { ref { ...RefFields } labels manifest }
`);

const PreviewQuery = graphql(`
  query ApplicationPreview($view: ViewInput!, $id: ID!) {
    state(view: $view) {
      workloadVertex(id: $id) { preview { component problem workload { ...PreviewedObject } traits { ...PreviewedObject } } }
    }
  }
`);

/** What the OAM runtime would make of an application. */
export function PreviewTab({ id }: { id: string }): ReactNode {
  return (
    <Answer of={useViewQuery(PreviewQuery, { id })}>
      {({ state: { workloadVertex } }) => (
        <div className="divide-y">
          {workloadVertex?.preview.length === 0 && <Empty title="It lists no components" />}
          {workloadVertex?.preview.map(({ component, problem, workload, traits }) => (
            <Section key={component} title={`Component ${component} makes`}>
              {problem && <Notice tone="warning">{problem}</Notice>}
              {(workload ? [workload, ...traits] : []).map(({ ref, labels, manifest }) => (
                <div key={manifest} className="flex flex-col gap-1">
                  <p>
                    <span className="text-muted">{ref.kindLabel}</span> <span className="font-medium">{ref.name}</span>
                  </p>
                  <LabelLinks labels={labels} list="WORKLOADS" />
                  <ManifestDetails manifests={[manifest]} />
                </div>
              ))}
            </Section>
          ))}
        </div>
      )}
    </Answer>
  );
}
