import { Download, Milestone } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { apiErrorOf, ask } from '@/client/api';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { MigrationOverviewQuery, MigrationWholeQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { changeUrl } from '@/client/use-url-state';
import { useView } from '@/client/view';
import { counted } from '@/common/text';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/page';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { download } from '@/components/ui/take-away';
import { Code, Sentence } from '@/components/ui/text';
import { Notes, Section } from './notes';
import { type Question, STAGES, VERDICTS } from './question';

const OverviewQuery = graphql(`
  query MigrationOverview(
    $view: ViewInput!, $gatewayClass: String!, $gateway: String, $ingressClass: String, $ingressNamespace: String,
    $plain: [String!], $first: Int!, $after: String
  ) {
    state(view: $view) {
      migration(gatewayClass: $gatewayClass, gateway: $gateway, ingressClass: $ingressClass, ingressNamespace: $ingressNamespace, plain: $plain) {
        summary
        counts { hosts done }
        hosts(first: $first, after: $after) {
          totalCount nextCursor
          items { host ingressClass verdict stage isDone gateway tasks { isGuard } requests(first: 0) { totalCount } }
        }
        minorDifferences { kind description request { url method headers } from to }
        notCarriedOver { subject text }
        assumptions
      }
    }
  }
`);

const WholeQuery = graphql(`
  query MigrationWhole(
    $view: ViewInput!, $gatewayClass: String!, $gateway: String, $ingressClass: String, $ingressNamespace: String, $plain: [String!]
  ) {
    state(view: $view) {
      migration(gatewayClass: $gatewayClass, gateway: $gateway, ingressClass: $ingressClass, ingressNamespace: $ingressNamespace, plain: $plain) {
        markdown manifests ...MigrationObjects
      }
    }
  }
`);

type Migration = MigrationOverviewQuery['state']['migration'];
type Host = Migration['hosts']['items'][number];

/** Comparing many hosts takes seconds, and a large cluster changes more often than that. */
const MANY_HOSTS = 100;
const REFRESH_MS = 30_000;

const COLUMNS: readonly Column<Host>[] = [
  {
    title: 'Host',
    cell: ({ host }) => (
      <button
        type="button"
        className="wrap-anywhere text-left text-accent hover:underline"
        onClick={() => changeUrl({ host }, 'push')}
      >
        {host}
      </button>
    ),
  },
  { title: 'Verdict', cell: ({ verdict }) => <Badge tone={VERDICTS[verdict][0]}>{VERDICTS[verdict][1]}</Badge> },
  { title: 'To look at', className: 'text-muted', cell: describeWork },
  { title: 'Routes', cell: ({ isDone, stage }) => (isDone ? 'Done' : STAGES[stage]) },
  { title: 'Class', className: 'text-muted', cell: ({ ingressClass }) => ingressClass || '(none)' },
  { title: 'Gateway', className: 'text-muted', cell: ({ gateway }) => gateway },
];

interface Props {
  readonly question: Question;
  readonly selected: string;
  /** Shown below the hosts. */
  readonly children: ReactNode;
}

export function Overview({ question, selected, children }: Props): ReactNode {
  const paging = usePaging(question, 15);
  const [isLarge, setLarge] = useState(false);
  const answer = useViewQuery(
    OverviewQuery,
    { ...question, ...paging.variables },
    { draft: 'always', ...(isLarge && { everyMs: REFRESH_MS }) },
  );
  if (!isLarge && (answer.data?.state.migration.counts.hosts ?? 0) > MANY_HOSTS) setLarge(true);
  return (
    <Answer of={answer}>
      {({ state: { migration } }) => (
        <>
          <Card
            flush
            title="Hosts"
            description={migration.summary}
            actions={migration.counts.hosts > 0 && <Actions question={question} />}
          >
            <Table
              label="Hosts"
              columns={COLUMNS}
              rows={migration.hosts.items}
              keyOf={({ host, ingressClass }) => `${host} ${ingressClass}`}
              isSelected={({ host }) => host === selected}
              empty={<Empty icon={Milestone} title="There is nothing to migrate" />}
            />
            <Pager paging={paging} page={migration.hosts} />
          </Card>
          {children}
          {migration.assumptions.length > 0 && <Assumptions assumptions={migration.assumptions} />}
          {migration.counts.hosts > 0 && <ForAllHosts migration={migration} />}
        </>
      )}
    </Answer>
  );
}

function describeWork({ tasks, requests: { totalCount } }: Host): string {
  const guards = tasks.filter(({ isGuard }) => isGuard).length;
  const parts = [
    guards > 0 && counted(guards, 'guard'),
    tasks.length > guards && counted(tasks.length - guards, 'task'),
    totalCount > 0 && counted(totalCount, 'kind of request', 'kinds of request'),
  ];
  return parts.filter(Boolean).join(', ');
}

/** The objects of all hosts are large, so they are fetched only when they are wanted. */
function Actions({ question }: { question: Question }): ReactNode {
  const view = useView({ draft: 'always' });
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const withWhole =
    (use: (migration: MigrationWholeQuery['state']['migration']) => void) => async (): Promise<void> => {
      setBusy(true);
      const { data, error } = await ask(WholeQuery, { ...question, view });
      setBusy(false);
      setFailure(error && apiErrorOf(error).message);
      if (data) use(data.state.migration);
    };
  return (
    <>
      {failure && <Notice tone="error">{failure}</Notice>}
      <Button
        small
        icon={Download}
        disabled={isBusy}
        onClick={withWhole(({ markdown }) => download('migration.md', markdown))}
      >
        Report
      </Button>
      <Button
        small
        icon={Download}
        disabled={isBusy}
        onClick={withWhole(({ manifests }) => download('migration.yaml', manifests))}
      >
        Manifests
      </Button>
      <Button small disabled={isBusy} onClick={withWhole(({ objects }) => draft.add({ objects }))}>
        Add all to the draft
      </Button>
    </>
  );
}

function Assumptions({ assumptions }: Pick<Migration, 'assumptions'>): ReactNode {
  return (
    <Card title="Assumptions" description="The verdicts hold if these do.">
      <ul className="flex flex-col gap-2">
        {assumptions.map((text) => (
          <li key={text}>
            <Sentence>{text}</Sentence>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function ForAllHosts({ migration: { minorDifferences, notCarriedOver } }: { migration: Migration }): ReactNode {
  return (
    <Card title="For all hosts" description="These leave a host the same.">
      <div className="grid gap-x-8 gap-y-4 lg:grid-cols-2">
        <Section title="Minor differences">
          <ul className="flex flex-col gap-2">
            {minorDifferences.map(({ kind, description, request, from, to }) => (
              <li key={kind}>
                <Sentence>{description}</Sentence>
                <p className="wrap-anywhere text-muted">
                  <Code>
                    {[
                      request.method,
                      request.url,
                      ...Object.entries(request.headers ?? {}).map((it) => `with ${it.join(': ')}`),
                    ]
                      .filter(Boolean)
                      .join(' ')}
                  </Code>
                  {` ${from} → ${to}`}
                </p>
              </li>
            ))}
          </ul>
        </Section>
        <Notes title="Defaults that do not carry over" notes={notCarriedOver} />
      </div>
    </Card>
  );
}
