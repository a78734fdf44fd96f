import type { ReactNode } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { MigrationHostQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { changeUrl } from '@/client/use-url-state';
import { keyOfRef } from '@/common/object';
import { CodeEditor } from '@/components/editor/code-editor';
import { MoveLine } from '@/components/routes/plan-effects';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/fields';
import { ObjectLink } from '@/components/ui/object-link';
import { Card } from '@/components/ui/page';
import { Answer, Notice } from '@/components/ui/states';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';
import { Code, Sentence } from '@/components/ui/text';
import { Notes, Section } from './notes';
import { type Question, VERDICTS } from './question';

const HostQuery = graphql(`
  query MigrationHost($view: ViewInput!, $gatewayClass: String!, $gateway: String, $ingressClass: String, $host: String!, $plain: [String!]) {
    state(view: $view) {
      migration(gatewayClass: $gatewayClass, gateway: $gateway, ingressClass: $ingressClass, hosts: [$host], plain: $plain) {
        manifests
        ...MigrationObjects
        hosts(first: 3) {
          items {
            host ingressClass verdict stage gateway curl
            ingresses { ...RefFields }
            routes { ...RefFields }
            tasks { reason remedy isGuard path object { ...RefFields } }
            requests(first: 20) { totalCount items { ...MovedRequestFields } }
            plainRequests(first: 10) { totalCount items { ...MovedRequestFields } }
            notCarriedOver { subject text }
            cutover { subject text }
          }
        }
      }
    }
  }
`);

type Migration = MigrationHostQuery['state']['migration'];
type Host = Migration['hosts']['items'][number];

/** The host is asked about by itself, so that its objects are all that it needs and no more. */
export function HostCard({ question, host }: { question: Question; host: string }): ReactNode {
  const { ingressNamespace, ...asked } = question;
  const answer = useViewQuery(HostQuery, { ...asked, host }, { draft: 'always' });
  return (
    <Answer of={answer}>
      {({ state: { migration } }) =>
        migration.hosts.items.map((item) => (
          <Card
            key={item.ingressClass}
            title={host}
            description={<Badge tone={VERDICTS[item.verdict][0]}>{VERDICTS[item.verdict][1]}</Badge>}
            actions={
              migration.objects.length > 0 && (
                <Button small variant="primary" disabled={!answer.isCurrent} onClick={() => draft.add(migration)}>
                  Add to the draft
                </Button>
              )
            }
          >
            <div ref={reveal} className="flex scroll-mt-16 flex-col gap-4">
              <Verdict host={item} />
              <PlainOffer host={item} plain={question.plain} />
              <div className="grid gap-x-8 gap-y-4 lg:grid-cols-2">
                <Objects migration={migration} host={item} />
                <Cutover host={item} />
              </div>
            </div>
          </Card>
        ))
      }
    </Answer>
  );
}

/** A full table of hosts pushes the card out of sight. The page stays put for someone who is typing. */
function reveal(element: HTMLElement | null): void {
  if (!(document.activeElement instanceof HTMLInputElement)) element?.scrollIntoView({ block: 'nearest' });
}

function Verdict({ host: { verdict, tasks, requests, gateway } }: { host: Host }): ReactNode {
  return (
    <>
      {verdict === 'SAME' && (
        <Notice tone="ok">{`Every request ends at Gateway ${gateway} as it does today, apart from the minor differences.`}</Notice>
      )}
      {tasks.length > 0 && (
        <Section title="Needs a hand">
          <ul className="flex flex-col gap-2">
            {tasks.map(({ reason, remedy, isGuard, object, path }) => (
              <li key={reason}>
                <Notice
                  tone={isGuard ? 'error' : 'warning'}
                  action={object && <ObjectLink object={object} path={path ?? undefined} />}
                >
                  <Sentence>{reason}</Sentence>
                  {remedy && (
                    <p className="font-medium">
                      <Sentence>{remedy}</Sentence>
                    </p>
                  )}
                </Notice>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {requests.totalCount > 0 && (
        <Section title="Requests that differ">
          <Moves page={requests} />
        </Section>
      )}
    </>
  );
}

function PlainOffer({
  host: { host, plainRequests, stage },
  plain,
}: {
  host: Host;
  plain: readonly string[];
}): ReactNode {
  const isPlain = plain.includes(host);
  if (stage !== 'PROPOSED' || (!plainRequests && !isPlain)) return null;
  const choose = (wanted: boolean): void =>
    changeUrl({ plain: [...plain.filter((it) => it !== host), ...(wanted ? [host] : [])].join() });
  return (
    <Section
      title="Plain rules"
      actions={
        <Checkbox checked={isPlain} onChange={choose}>
          Write the plain rules
        </Checkbox>
      }
    >
      <p>
        {plainRequests
          ? 'Doing exactly as nginx does takes rules that few would write. With plain ones, these requests would differ:'
          : 'The rules are as one would write them by hand.'}
      </p>
      {plainRequests && <Moves page={plainRequests} />}
    </Section>
  );
}

function Moves({ page: { items, totalCount } }: { page: Host['requests'] }): ReactNode {
  return (
    <ul className="divide-y overflow-hidden rounded-lg border">
      {items.map((move) => (
        <MoveLine key={`${move.summary} ${move.where}`} move={move} />
      ))}
      {totalCount > items.length && (
        <li className="px-4 py-2 text-muted">{`The report has ${totalCount - items.length} more.`}</li>
      )}
    </ul>
  );
}

function Objects({ migration: { manifests, objects }, host }: { migration: Migration; host: Host }): ReactNode {
  if (objects.length === 0) return <Links title="Compared with" objects={host.routes} />;
  return (
    <Section
      title="Objects to add"
      actions={
        <>
          <CopyButton text={manifests} label="Copy the objects" />
          <DownloadButton text={manifests} fileName={`${host.host.replace('*', 'any')}.yaml`} />
        </>
      }
    >
      <div className="h-96 overflow-hidden rounded-lg border">
        <CodeEditor label="Objects to add" value={manifests} />
      </div>
    </Section>
  );
}

function Cutover({ host: { curl, cutover, notCarriedOver, ingresses } }: { host: Host }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <Section title="Try the Gateway before DNS moves" actions={<CopyButton text={curl} label="Copy the curl line" />}>
        <p>
          <Code>{curl}</Code>
        </p>
        {curl.includes('$GATEWAY') && (
          <p className="text-muted">Set GATEWAY to the Gateway’s address, once it has one.</p>
        )}
      </Section>
      <Links title="Keep until DNS has moved" objects={ingresses} />
      <Notes title="When DNS moves" notes={cutover} />
      <Notes title="Not carried over" notes={notCarriedOver} />
    </div>
  );
}

function Links({ title, objects }: { title: string; objects: Host['routes'] }): ReactNode {
  return (
    <Section title={title}>
      <ul>
        {objects.map((object) => (
          <li key={keyOfRef(object)}>
            <ObjectLink object={object} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
