import '@/components/editor/workers';
import 'graphiql/style.css';
import { createTransport, type SubscriptionClient } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import type { ReactNode } from 'react';
import { streams } from '@/client/api';
import { fetchLoggedIn } from '@/client/login';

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

const transport = createTransport({
  url: '/graphql',
  fetch: fetchLoggedIn,
  subscriptionClient: streams as SubscriptionClient,
  supportedMethods: ['POST'],
  enableIncrementalDelivery: false,
});

export function Explorer(): ReactNode {
  return <GraphiQL transport={transport} defaultQuery={FIRST_QUERY} forcedTheme="system" />;
}
