import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { ReachExtent, ReachMatrixQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { counted } from '@/common/text';
import { Labelled, Select } from '@/components/ui/fields';
import { useNamespaces } from '@/components/ui/namespace-select';
import { Answer, Empty } from '@/components/ui/states';
import { TONE_BACKGROUND, TONE_TEXT, type Tone } from '@/components/ui/tone';
import { reachHref } from './question';

const MatrixQuery = graphql(`
  query ReachMatrix($view: ViewInput!, $namespace: String!) {
    state(view: $view) {
      reachMatrix(namespace: $namespace) { omitted ends { name endpoint { ...EndpointFields } } rows { extent ports example { port protocol } } }
    }
  }
`);

const TONES: Readonly<Record<ReachExtent, Tone>> = { ALL: 'ok', SOME: 'accent', NONE: 'neutral', UNKNOWN: 'warning' };

/** With more columns than these, names that lie flat would push some out of a laptop's window. */
const MAX_FLAT_NAMES = 7;

export function Matrix(): ReactNode {
  const known = useNamespaces();
  const [namespace, setNamespace] = useUrlState('namespace', known.length === 1 ? known[0] : '');
  const namespaces = new Set([...known, namespace].filter(Boolean));
  const answer = useViewQuery(MatrixQuery, { namespace }, { pause: !namespace });
  return (
    <div className="flex flex-col gap-4 p-4">
      <Labelled label="Namespace" className="w-56">
        <Select
          value={namespace}
          onChange={setNamespace}
          choices={[{ value: '', label: 'Choose one' }, ...namespaces]}
        />
      </Labelled>
      {namespace ? (
        <Answer of={answer}>{({ state }) => <Cells matrix={state.reachMatrix} />}</Answer>
      ) : (
        <Empty title="Choose a namespace">Each cell has the ports on which its row may connect to its column.</Empty>
      )}
    </div>
  );
}

function Cells({ matrix: { ends, rows, omitted } }: { matrix: ReachMatrixQuery['state']['reachMatrix'] }): ReactNode {
  if (ends.length === 1) return <Empty title="No workloads or pods of this namespace are in view" />;
  const isDense = ends.length > MAX_FLAT_NAMES;
  return (
    <div className="overflow-x-auto">
      <table aria-label="Who may connect to whom" className="border-separate border-spacing-0.5 text-xs">
        <thead>
          <tr>
            <td className="sticky left-0 z-10 whitespace-nowrap bg-surface pr-2 pb-1 align-bottom text-muted">
              From ↓ to →
            </td>
            {ends.map(({ name }) => (
              <th
                key={name}
                scope="col"
                className={clsx('pb-1 align-bottom font-medium', isDense ? 'min-w-14' : 'min-w-24 px-1')}
              >
                <span
                  className={clsx(
                    isDense && 'inline-block max-h-40 rotate-180 text-left align-bottom [writing-mode:vertical-rl]',
                  )}
                >
                  {name}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ends.map((from, row) => (
            <tr key={from.name}>
              <th scope="row" className="sticky left-0 bg-surface pr-2 text-left font-medium">
                {from.name}
              </th>
              {ends.map((to, column) => {
                const cell = rows[row]?.[column];
                if (!cell || (from.endpoint.ip && to.endpoint.ip)) return <td key={to.name} />;
                return (
                  <td
                    key={to.name}
                    className={clsx('max-w-32 rounded text-center', TONE_BACKGROUND[TONES[cell.extent]])}
                  >
                    <Link
                      prefetch={false}
                      href={reachHref(from.endpoint, to.endpoint, cell.example)}
                      aria-label={`${from.name} to ${to.name}: ${cell.ports}`}
                      className={clsx(
                        'block py-1.5 hover:underline',
                        isDense ? 'px-0.5' : 'px-2',
                        TONE_TEXT[TONES[cell.extent]],
                      )}
                    >
                      {cell.ports}
                    </Link>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {omitted > 0 && (
        <p className="mt-2 text-muted">{`${counted(omitted, 'more workload is', 'more workloads are')} left out.`}</p>
      )}
    </div>
  );
}
