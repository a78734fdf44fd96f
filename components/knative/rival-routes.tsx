import { Fragment, type ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { ObjectLink } from '@/components/ui/object-link';

const RivalsQuery = graphql(`
  query KnativeRivalRoutes($view: ViewInput!, $host: String!) {
    state(view: $view) { routeHost(host: $host) { sources(first: 5) { object { ...RefFields } } } }
  }
`);

/** A warning where other routes name a domain too, in whichever API. */
export function RivalRoutes({ domain, mapping }: { domain: string; mapping?: Ref }): ReactNode {
  const { data, isCurrent } = useViewQuery(RivalsQuery, { host: domain }, { draft: mapping ? undefined : 'always' });
  const sources = (mapping || isCurrent ? data?.state.routeHost.sources : undefined) ?? [];
  const rivals = sources.map(({ object }) => object).filter((it) => !mapping || keyOfRef(it) !== keyOfRef(mapping));
  if (rivals.length === 0) return null;
  return (
    <p role="status" className="text-warning text-xs">
      {`${domain} is ${mapping ? 'also' : 'already'} served by `}
      {rivals.map((rival, index) => (
        <Fragment key={keyOfRef(rival)}>
          {index > 0 && ', '}
          <ObjectLink object={rival} />
        </Fragment>
      ))}
      . One route may hide the other.
    </p>
  );
}
