import '@/components/editor/workers';
import 'graphiql/style.css';
import { GraphiQL } from 'graphiql';
import { getOperationAST, parse } from 'graphql';
import type { ComponentProps, ReactNode } from 'react';
import { streams } from '@/client/api';

const FIRST_QUERY = `# Add a draft with state(view: { manifests: "…" }), or ask plan(view: …) what it would do.
{
  source {
    type
    name
  }
  state {
    findings(first: 5) {
      totalCount
      items {
        severity
        code
        message
      }
    }
  }
}
`;

const fetcher: NonNullable<ComponentProps<typeof GraphiQL>['fetcher']> = async (request, options) => {
  const { query, variables, operationName } = request;
  if (getOperationAST(parse(query), operationName)?.operation === 'subscription') {
    return streams.iterate({ query, variables, operationName: operationName ?? undefined });
  }
  const headers = { ...options?.headers, 'content-type': 'application/json' };
  return (await fetch('/graphql', { method: 'POST', headers, body: JSON.stringify(request) })).json();
};

export function Explorer(): ReactNode {
  return <GraphiQL fetcher={fetcher} defaultQuery={FIRST_QUERY} forcedTheme="system" />;
}
