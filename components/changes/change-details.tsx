import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, apiErrorOf } from '@/client/api';
import { graphql } from '@/client/generated';
import type { ChangeDetailsFragment } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { refreshAfterWrite, useTab } from '@/client/session';
import { useQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { ActionBadge } from '@/components/review/change-card';
import { VerdictFrame } from '@/components/review/verdict-card';
import { Button, ButtonLink } from '@/components/ui/button';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { Facts, Sentence, TextLink } from '@/components/ui/text';
import { ChangeStatus, timeOf, titleOf } from './change-summary';
import { changeHref } from './links';
import { ProgressCard } from './progress-card';
import { UnifiedDiff } from './unified-diff';

graphql(`
  fragment ChangeDetails on Change { ...ChangeSummary failure settledBy effects { title sentences } steps { diff file } }
`);

const ChangeQuery = graphql(`
  query Change($context: String, $id: ID!) { change(context: $context, id: $id) { ...ChangeDetails } }
`);

const DismissMutation = graphql(`
  mutation DismissChange($context: String, $id: ID!) { dismissChange(context: $context, id: $id) { id } }
`);

const POLL_MS = 5_000;

export function ChangeDetails({ id }: { id: string }): ReactNode {
  const context = useTab((tab) => tab.context);
  const result = useQuery(ChangeQuery, { context, id }, { everyMs: POLL_MS });
  const [failure, setFailure] = useState<string>();
  const change = result.data?.change;
  const { canUndo, canFinish } = change ?? {};

  async function dismiss(): Promise<void> {
    const { error } = await api.mutation(DismissMutation, { context, id });
    setFailure(error && apiErrorOf(error).message);
    refreshAfterWrite();
  }

  const actions = (
    <>
      {canFinish && (
        <Button variant="quiet" onClick={dismiss}>
          Leave as it is
        </Button>
      )}
      {canUndo && (
        <ButtonLink icon={Undo2} href={changeHref(id, 'undo')}>
          Undo
        </ButtonLink>
      )}
      {canFinish && (
        <ButtonLink variant="primary" href={changeHref(id, 'finish')}>
          Finish
        </ButtonLink>
      )}
    </>
  );
  return (
    <Page title={change ? titleOf(change) : id} parent={{ title: 'Changes', href: '/changes/' }} actions={actions}>
      {failure && <Notice tone="error">{failure}</Notice>}
      <Answer of={result}>
        {() =>
          change ? (
            <Details change={change} />
          ) : (
            <Empty title="No such change">
              It may have aged out of the history, or touch objects that you may not read.
            </Empty>
          )
        }
      </Answer>
    </Page>
  );
}

/** A record keeps its verdict as one of its effects. Those from before there were verdicts have none. */
function isVerdict({ title }: { title: string }): boolean {
  return title === 'Verdict';
}

function Details({ change }: { change: ChangeDetailsFragment }): ReactNode {
  const { id, state, author, reason, failure, undoes, finishes, settledBy, effects, steps } = change;
  const verdict = effects.find(isVerdict)?.sentences[0];
  const linkTo = (other: string | null | undefined): ReactNode =>
    other && <TextLink href={changeHref(other)}>{other}</TextLink>;
  return (
    <>
      {verdict && <VerdictFrame summary={verdict} note="This was the verdict when the change was planned." />}
      {failure && <Notice tone={state === 'UNFINISHED' ? 'error' : 'warning'}>{failure}</Notice>}
      <Card>
        <Facts
          facts={[
            ['State', <ChangeStatus key="state" state={state} />],
            ['By', author],
            ['When', timeOf(change)],
            ['Why', reason],
            ['Id', id],
            ['Undoes', linkTo(undoes)],
            ['Finishes', linkTo(finishes)],
            [state === 'UNDONE' ? 'Undone by' : 'Finished by', linkTo(settledBy)],
          ]}
        />
      </Card>
      {effects
        .filter((effect) => !isVerdict(effect))
        .map(({ title, sentences }) => (
          <Card key={title} flush title={title} description="as planned">
            <ul className="divide-y">
              {[...new Set(sentences)].map((sentence) => (
                <li key={sentence} className="wrap-anywhere px-4 py-2">
                  <Sentence>{sentence}</Sentence>
                </li>
              ))}
            </ul>
          </Card>
        ))}
      <ProgressCard id={id} />
      {steps.map(({ action, object, file, diff }) => (
        <Card
          key={keyOfRef(object)}
          flush
          title={`${object.kindLabel} ${refName(object)}`}
          description={file}
          actions={<ActionBadge action={action} />}
        >
          <UnifiedDiff diff={diff} />
        </Card>
      ))}
    </>
  );
}
