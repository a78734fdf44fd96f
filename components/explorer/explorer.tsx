import '@/components/editor/workers';
import 'graphiql/style.css';
import { createTransport, type SubscriptionClient } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import { createClient } from 'graphql-sse';
import { type ReactNode, useEffect, useState } from 'react';
import { fetchLoggedIn, useLogin } from '@/client/login';
import { explorerStorage } from '@/client/user-storage';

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

export function Explorer(): ReactNode {
  const [transport, setTransport] = useState<ReturnType<typeof createTransport>>();
  const user = useLogin((login) => login?.user);
  const [storage] = useState(() => (user ? explorerStorage(user) : undefined));
  useEffect(() => {
    const streams = createClient({ url: '/graphql/stream', retryAttempts: 0, fetchFn: fetchLoggedIn });
    setTransport(
      createTransport({
        url: '/graphql',
        fetch: fetchLoggedIn,
        subscriptionClient: streams as SubscriptionClient,
        supportedMethods: ['POST'],
        enableIncrementalDelivery: false,
      }),
    );
    // A subscription that outlived this page would keep one of the browser's six connections.
    return () => streams.dispose();
  }, []);
  return (
    transport && <GraphiQL transport={transport} storage={storage} defaultQuery={FIRST_QUERY} forcedTheme="system" />
  );
}
