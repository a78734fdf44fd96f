import { type ReactNode, useEffect, useState } from 'react';
import { graphql } from '@/client/generated';
import type { SelectorAnswerQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { changeUrl } from '@/client/use-url-state';
import { counted } from '@/common/text';
import { Button } from '@/components/ui/button';
import { NamespaceSelect } from '@/components/ui/namespace-select';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { TextLink } from '@/components/ui/text';
import { NearMisses } from './near-misses';
import { SelectorBox } from './selector-box';
import { useHrefWith, type WorkloadsView } from './view';

const AnswerQuery = graphql(`
  query SelectorAnswer($view: ViewInput!, $selector: String!, $namespace: String) {
    state(view: $view) {
      labelQuery(selector: $selector, namespace: $namespace) {
        fault { message start end }
        pods(first: 0) { totalCount }
        templates(first: 0) { totalCount }
        nearMisses { ...NearMissFields }
      }
    }
  }
`);

type LabelAnswer = SelectorAnswerQuery['state']['labelQuery'];

export interface SelectorState {
  readonly answer: LabelAnswer | undefined;
  /** The last selector that was well formed, so that the list holds still while the next is half typed. */
  readonly applied: string;
}

export function useSelector({ selector, namespace }: WorkloadsView): SelectorState {
  const result = useViewQuery(AnswerQuery, { selector, namespace }, { pause: !selector });
  const answer = result.data?.state.labelQuery;
  const [applied, setApplied] = useState('');
  const isSound = result.isCurrent && !result.error && !answer?.fault;
  useEffect(() => {
    if (isSound) setApplied(selector);
  }, [isSound, selector]);
  return { answer, applied: isSound ? selector : applied };
}

export function SelectorBar({ view, answer }: { view: WorkloadsView; answer: LabelAnswer | undefined }): ReactNode {
  const { selector, namespace } = view;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <NamespaceSelect value={namespace} onChange={(next) => changeUrl({ namespace: next })} />
        <SelectorBox
          value={selector}
          namespace={namespace}
          isInvalid={Boolean(answer?.fault)}
          onChange={(next) => changeUrl({ selector: next })}
        />
        {selector && (
          <Button variant="quiet" onClick={() => changeUrl({ selector: null }, 'push')}>
            Clear
          </Button>
        )}
      </div>
      {answer && (answer.fault ? <Fault selector={selector} fault={answer.fault} /> : <Matches answer={answer} />)}
    </>
  );
}

function Fault({ selector, fault }: { selector: string; fault: NonNullable<LabelAnswer['fault']> }): ReactNode {
  const { message, start, end } = fault;
  return (
    <Notice tone="error" title={`Column ${start + 1}: ${message}`}>
      <code className="whitespace-pre-wrap font-mono text-xs">
        {selector.slice(0, start)}
        <mark className="rounded-sm bg-error text-on-accent">{selector.slice(start, end) || ' '}</mark>
        {selector.slice(end)}
      </code>
    </Notice>
  );
}

function Matches({ answer: { pods, templates, nearMisses } }: { answer: LabelAnswer }): ReactNode {
  const hrefWith = useHrefWith();
  const hasMatches = pods.totalCount + templates.totalCount > 0;
  // Beside real matches, every other application misses by one label; only likely slips are worth the space.
  const misses = nearMisses.filter(({ likely }) => likely || !hasMatches);
  const link = (list: string, text: string): ReactNode => (
    <TextLink href={hrefWith({ list, kind: null })} scroll={false}>
      {text}
    </TextLink>
  );
  return (
    <Card>
      <div className="-my-1 flex flex-col gap-2">
        <p role="status" className="font-medium">
          {hasMatches ? 'Matches ' : 'Matches no pod'}
          {pods.totalCount > 0 && link('pods', counted(pods.totalCount, 'pod'))}
          {pods.totalCount > 0 && templates.totalCount > 0 && ', and '}
          {templates.totalCount > 0 &&
            link('workloads', `the pod template of ${counted(templates.totalCount, 'workload')} with no pods`)}
          {misses.length > 0 ? '. Near misses:' : '.'}
        </p>
        {misses.length > 0 && (
          <NearMisses
            misses={misses}
            actionFor={({ suggestion }) =>
              suggestion && (
                <Button small onClick={() => changeUrl({ selector: suggestion }, 'push')}>
                  {`Try ${suggestion}`}
                </Button>
              )
            }
          />
        )}
      </div>
    </Card>
  );
}
