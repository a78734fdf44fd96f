import clsx from 'clsx';
import { ChevronRight, Shield } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { NeighbourFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { type Endpoint, readEndpoint } from '@/common/endpoint';
import { EndpointField } from '@/components/ui/endpoint-field';
import { Answer, Empty } from '@/components/ui/states';
import { reachHref } from './question';

graphql(`
  fragment NeighbourFields on ReachNeighbour { name extent ports endpoint { ...EndpointFields } example { port protocol } }
`);

const NeighboursQuery = graphql(`
  query ReachNeighbours($view: ViewInput!, $of: NetworkEndpointInput!) {
    state(view: $view) { reachNeighbours(of: $of) { name ingress { ...NeighbourFields } egress { ...NeighbourFields } } }
  }
`);

export function Neighbours(): ReactNode {
  const [text, setText] = useUrlState('of');
  const own = readEndpoint(text.trim());
  const answer = useViewQuery(NeighboursQuery, { of: own ?? {} }, { pause: !own });
  return (
    <div className="flex flex-col gap-4 p-4">
      <EndpointField
        label="Workload or pod"
        className="max-w-md"
        placeholder="namespace/kind/name"
        value={text}
        onChange={setText}
      />
      {own ? (
        <Answer of={answer}>
          {({ state: { reachNeighbours } }) => (
            <div className="grid grid-cols-[minmax(0,1fr)_minmax(8rem,15rem)_minmax(0,1fr)]">
              <Column own={own} isIngress neighbours={reachNeighbours.ingress} />
              <p className="wrap-anywhere mt-7 flex items-center justify-center rounded-lg border-2 border-accent bg-accent-soft p-3 text-center font-semibold">
                {reachNeighbours.name}
              </p>
              <Column own={own} isIngress={false} neighbours={reachNeighbours.egress} />
            </div>
          )}
        </Answer>
      ) : (
        <Empty icon={Shield} title="Who may reach it, and whom may it reach?">
          Choose a workload to see all that its network policies, and those of others, allow.
        </Empty>
      )}
    </div>
  );
}

interface ColumnProps {
  readonly own: Endpoint;
  readonly isIngress: boolean;
  readonly neighbours: readonly NeighbourFieldsFragment[];
}

/** Each neighbour has an arrow of its own, so the picture reads at any width without a layout. */
function Column({ own, isIngress, neighbours }: ColumnProps): ReactNode {
  const title = isIngress ? 'May connect to it' : 'It may connect to';
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <h2 className={clsx('h-5 font-semibold', !isIngress && 'text-right')}>{title}</h2>
      {neighbours.length === 0 && <p className={clsx('text-muted', !isIngress && 'text-right')}>Nobody</p>}
      {neighbours.map(({ name, extent, ports, endpoint, example }) => (
        <Link
          key={`${name} ${ports}`}
          prefetch={false}
          href={isIngress ? reachHref(endpoint, own, example) : reachHref(own, endpoint, example)}
          className={clsx('group flex items-center', !isIngress && 'flex-row-reverse')}
        >
          <span className="wrap-anywhere w-2/3 rounded-md border bg-sunken px-2.5 py-2 group-hover:border-accent">
            {name}
          </span>
          <span className="relative w-1/3 pb-4 text-muted">
            <span
              className={clsx(
                'wrap-anywhere block border-current border-b px-3 text-center text-xs',
                extent === 'UNKNOWN' && 'border-dashed',
              )}
            >
              {ports}
            </span>
            <ChevronRight aria-hidden className="absolute -right-1.5 bottom-[8.5px] size-4" />
          </span>
        </Link>
      ))}
    </section>
  );
}
