import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { objectHref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { FindingList } from '@/components/findings/finding-list';
import { ButtonLink } from '@/components/ui/button';
import { Card, Page } from '@/components/ui/page';
import { Answer, CoverageNotice, Empty, Notice } from '@/components/ui/states';
import { ChainCard } from './chain-card';
import { HostsCard } from './hosts-card';
import { KNATIVE_PATH, Readiness } from './parts';
import { TrafficCard } from './traffic-card';

const ServiceQuery = graphql(`
  query KnativeService($view: ViewInput!, $namespace: String!, $name: String!) {
    state(view: $view) {
      coverage(kind: "Service.serving.knative.dev", namespace: $namespace)
      findings(
        filter: {
          folded: true
          object: { apiVersion: "serving.knative.dev/v1", kind: "Service", namespace: $namespace, name: $name }
        }
      ) {
        items { ...FindingFields }
      }
      knativeService(namespace: $namespace, name: $name) {
        object { ref { ...RefFields } }
        ready
        obstacles
        ...KnativeTrafficFields
        ...KnativeHostsFields
        ...KnativeChainFields
      }
    }
  }
`);

export function ServiceView({ namespace, name }: { namespace: string; name: string }): ReactNode {
  const result = useViewQuery(ServiceQuery, { namespace, name });
  const service = result.data?.state.knativeService;
  return (
    <Page
      title={`${namespace}/${name}`}
      parent={{ title: 'Knative', href: KNATIVE_PATH }}
      actions={
        service && (
          <>
            <Readiness ready={service.ready} />
            <ButtonLink href={objectHref(service.object.ref)}>Edit YAML</ButtonLink>
          </>
        )
      }
    >
      <Answer of={result}>
        {({ state: { coverage, findings } }) => {
          if (!service) {
            return (
              <>
                <CoverageNotice what="Knative Services" coverage={coverage} />
                <Empty title="No such Knative Service in this view" />
              </>
            );
          }
          const isExplained = findings.items.some(({ code }) => code.startsWith('knative/'));
          return (
            <>
              {findings.items.length > 0 && (
                <Card flush title="Findings">
                  <FindingList findings={findings.items} />
                </Card>
              )}
              {service.obstacles.length > 0 && !isExplained && (
                <Notice title="Nothing can be predicted for this Knative Service">
                  {service.obstacles.join('\n')}
                </Notice>
              )}
              <div className="grid items-start gap-4 xl:grid-cols-2">
                <TrafficCard service={service} isCurrent={result.isCurrent} />
                <HostsCard service={service} />
              </div>
              <ChainCard service={service} />
            </>
          );
        }}
      </Answer>
    </Page>
  );
}
