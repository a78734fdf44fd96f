import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpLookupQuery } from '@/client/generated/graphql';
import { hrefWith } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { Badge } from '@/components/ui/badge';
import { Input, Labelled } from '@/components/ui/fields';
import { Empty, Loading } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text';
import { ANSWERS } from './node/prefix-question';
import { NodeLinks, peerName } from './parts';

const LookupQuery = graphql(`
  query BgpLookup($view: ViewInput!, $text: String, $prefix: String!, $first: Int!, $after: String) {
    state(view: $view) {
      bgp {
        groups(text: $text, first: $first, after: $after) {
          totalCount nextCursor
          items {
            id state nodeCount nodeNames(first: 2)
            explain(prefix: $prefix) { peer vrf prefix advertised { answer explanation } accepted { answer explanation } }
          }
        }
      }
    }
  }
`);

type Group = BgpLookupQuery['state']['bgp']['groups']['items'][number];
type PeerAnswer = Group['explain'][number];

interface Row {
  readonly group: Group;
  /** Absent where no peer of the group is known. */
  readonly answer: PeerAnswer | undefined;
}

const COLUMNS: readonly Column<Row>[] = [
  { title: 'Nodes', cell: ({ group }) => <NodeLinks {...group} /> },
  { title: 'Peer', cell: (row) => <PeerLink row={row} /> },
  { title: 'Advertised', className: 'w-1/3', cell: ({ answer }) => answer && <ShortVerdict {...answer.advertised} /> },
  { title: 'Accepted', className: 'w-1/3', cell: ({ answer }) => answer && <ShortVerdict {...answer.accepted} /> },
];

interface Props {
  readonly text: string;
  readonly prefix: string;
  readonly onChange: (prefix: string) => void;
}

/** One prefix, asked of every node group and peer. */
export function PrefixLookup({ text, prefix, onChange }: Props): ReactNode {
  const paging = usePaging(text, 20);
  const pause = !prefix.trim();
  const { data, error } = useViewQuery(LookupQuery, { text, prefix, ...paging.variables }, { pause });
  const groups = data?.state.bgp.groups;
  const rows = (groups?.items ?? []).flatMap((group): Row[] =>
    group.explain.length > 0 ? group.explain.map((answer) => ({ group, answer })) : [{ group, answer: undefined }],
  );
  return (
    <>
      <div className="border-b px-4 py-3">
        <Labelled label="Prefix or address" className="w-72">
          <Input mono placeholder="192.0.2.0/24" value={prefix} onChange={onChange} aria-invalid={Boolean(error)} />
        </Labelled>
      </div>
      {(pause || error) && (
        <Empty title={error?.message ?? 'Which nodes advertise a prefix, and which would accept it?'} />
      )}
      {!pause && !error && !groups && <Loading />}
      {groups && (
        <>
          <Table
            label="The prefix on each node group"
            columns={COLUMNS}
            rows={rows}
            keyOf={({ group, answer }) => `${group.id} ${answer && peerName(answer)}`}
            empty={<Empty title="There are no nodes to ask" />}
          />
          <Pager paging={paging} page={groups} />
        </>
      )}
    </>
  );
}

function PeerLink({ row: { group, answer } }: { row: Row }): ReactNode {
  if (!answer) return <span className="text-muted">{group.state === 'VALID' ? 'None' : 'Not known'}</span>;
  const peer = peerName(answer);
  return (
    <TextLink
      className="font-mono text-xs"
      href={hrefWith('/bgp/', { node: group.nodeNames[0], tab: 'peers', peer, prefix: answer.prefix })}
    >
      {peer}
    </TextLink>
  );
}

function ShortVerdict({ answer, explanation }: PeerAnswer['accepted']): ReactNode {
  return (
    <span className="flex items-baseline gap-2">
      <Badge tone={ANSWERS[answer].tone}>{ANSWERS[answer].word}</Badge>
      <span className="wrap-anywhere text-muted">{explanation}</span>
    </span>
  );
}
