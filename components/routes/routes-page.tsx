'use client';

import { Plus, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RouteHostFilter } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { useUrlChoice, useUrlState } from '@/client/use-url-state';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { ButtonLink } from '@/components/ui/button';
import { SearchInput } from '@/components/ui/fields';
import { NamespaceSelect } from '@/components/ui/namespace-select';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { Pager, usePaging } from '@/components/ui/table';
import { Segmented } from '@/components/ui/tabs';
import { HostCard, SOURCES_BESIDE_HOST } from './host-card';
import { HostTable } from './host-table';

const RoutesQuery = graphql(`
  query Routes($view: ViewInput!, $filter: RouteHostFilter!, $first: Int!, $after: String) {
    state(view: $view) {
      routesUnread
      sourceGaps { ...GapFields }
      routeHosts(filter: $filter, problemsFirst: true, first: $first, after: $after) { totalCount nextCursor items { ...RouteHostRow } }
    }
  }
`);

const RulesQuery = graphql(`
  query RoutesWithRules($view: ViewInput!, $filter: RouteHostFilter!, $first: Int!, $after: String, $rules: Int!, $sources: Int!) {
    state(view: $view) {
      routeHosts(filter: $filter, problemsFirst: true, first: $first, after: $after) { totalCount nextCursor items { ...RouteHostFields } }
    }
  }
`);

const HostQuery = graphql(`
  query RouteHost($view: ViewInput!, $host: String!, $rules: Int!, $sources: Int!) {
    state(view: $view) { routeHost(host: $host) { ...RouteHostFields } sourceGaps { ...GapFields } }
  }
`);

/** With more hosts than fit one page of rules, they are listed first. */
const HOSTS_WITH_RULES = 15;
const HOSTS_IN_LIST = 50;
const RULES_IN_LIST = 12;
const ROWS_OF_ONE_HOST = 500;
const REACH = [
  { value: 'all', label: 'All' },
  { value: 'public', label: 'Public' },
  { value: 'internal', label: 'Cluster-local' },
];

const LAYOUTS = [
  { value: 'list', label: 'List' },
  { value: 'rules', label: 'With rules' },
];

export function RoutesPage(): ReactNode {
  const [host] = useUrlState('host');
  const actions = (
    <>
      <ButtonLink href="/routes/knative/">Knative traffic and domains</ButtonLink>
      <ButtonLink variant="primary" icon={Plus} href="/routes/design/">
        New route
      </ButtonLink>
    </>
  );
  return host ? (
    <Page title={host} parent={{ title: 'Routes', href: '/routes/' }} actions={actions}>
      <OneHost host={host} />
    </Page>
  ) : (
    <Page title="Routes" description="Each host's rules in the order that requests meet them." actions={actions}>
      <HostList />
    </Page>
  );
}

function OneHost({ host }: { host: string }): ReactNode {
  const result = useViewQuery(HostQuery, { host, rules: ROWS_OF_ONE_HOST, sources: ROWS_OF_ONE_HOST });
  return (
    <Answer of={result}>
      {({ state }) => (
        <>
          <SourceGaps gaps={state.sourceGaps} />
          <HostCard host={state.routeHost} isAlone />
        </>
      )}
    </Answer>
  );
}

function HostList(): ReactNode {
  const [text, setText] = useUrlState('q');
  const [namespace, setNamespace] = useUrlState('namespace');
  const [reach, setReach] = useUrlChoice('reach', REACH, 'all');
  const filter = { text, namespace: namespace || null, internal: reach === 'all' ? null : reach === 'internal' };
  const paging = usePaging(filter, HOSTS_IN_LIST);
  const result = useViewQuery(RoutesQuery, { filter, ...paging.variables });
  const isMany = (result.data?.state.routeHosts.totalCount ?? 0) > HOSTS_WITH_RULES;
  const [chosenLayout, setLayout] = useUrlChoice('layout', LAYOUTS, '');
  const layout = chosenLayout || (isMany ? 'list' : 'rules');
  const isFiltered = Boolean(text || namespace) || reach !== 'all';
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <SearchInput label="Filter by host or object" value={text} onChange={setText} />
        <NamespaceSelect value={namespace} onChange={setNamespace} />
        <Segmented label="Reach" value={reach} onChange={setReach} choices={REACH} />
        <span className="ml-auto">
          <Segmented label="Layout" value={layout} onChange={setLayout} choices={LAYOUTS} />
        </span>
      </div>
      <Answer of={result}>
        {({ state: { routeHosts, routesUnread, sourceGaps } }) => (
          <>
            <SourceGaps gaps={sourceGaps} />
            {routesUnread && <Notice tone="warning">{`Some routes may be missing here: ${routesUnread}.`}</Notice>}
            {routeHosts.totalCount > 0 && layout === 'rules' && <HostCards filter={filter} />}
            {routeHosts.totalCount > 0 && layout === 'list' && (
              <Card flush>
                <HostTable hosts={routeHosts.items} />
                <Pager paging={paging} page={routeHosts} />
              </Card>
            )}
            {routeHosts.totalCount === 0 && (
              <Card>
                <Empty icon={Route} title={isFiltered ? 'No host fits these filters' : 'No routes yet'}>
                  {!isFiltered &&
                    'Hosts of Knative, VirtualServices, HTTPRoutes and Ingresses appear here. Start with New route.'}
                </Empty>
              </Card>
            )}
          </>
        )}
      </Answer>
    </>
  );
}

function HostCards({ filter }: { filter: RouteHostFilter }): ReactNode {
  const paging = usePaging(filter, HOSTS_WITH_RULES);
  const result = useViewQuery(RulesQuery, {
    filter,
    rules: RULES_IN_LIST,
    sources: SOURCES_BESIDE_HOST,
    ...paging.variables,
  });
  return (
    <Answer of={result}>
      {({ state: { routeHosts } }) => (
        <>
          {routeHosts.items.map((item) => (
            <HostCard key={item.host} host={item} />
          ))}
          <Pager paging={paging} page={routeHosts} />
        </>
      )}
    </Answer>
  );
}
