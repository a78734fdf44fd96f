'use client';

import { Milestone } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { MigrationChoicesQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { changeUrl, useUrlState } from '@/client/use-url-state';
import { Input, Labelled, Select } from '@/components/ui/fields';
import { NamespaceSelect } from '@/components/ui/namespace-select';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { HostCard } from './host-card';
import { Overview } from './overview';
import { type Question, useQuestion } from './question';

const ChoicesQuery = graphql(`
  query MigrationChoices($view: ViewInput!) {
    state(view: $view) { migrationChoices { gatewayClasses { name implementation gateways } ingressClasses } }
  }
`);

type Choices = MigrationChoicesQuery['state']['migrationChoices'];

export function MigratePage(): ReactNode {
  return (
    <Page title="Migrate" description="From ingress-nginx to the Gateway API, knowing which requests differ.">
      <Answer of={useViewQuery(ChoicesQuery, {}, { draft: 'always' })}>
        {({ state }) => <Migration choices={state.migrationChoices} />}
      </Answer>
    </Page>
  );
}

function Migration({ choices }: { choices: Choices }): ReactNode {
  const [only, another] = choices.gatewayClasses;
  const question = useQuestion(only && !another ? only.name : '');
  const [host] = useUrlState('host');
  if (!only) {
    return (
      <Card>
        <Empty icon={Milestone} title="No GatewayClass is in view">
          Install the proxy that you are moving to, or add its GatewayClass to the draft to try it first.
        </Empty>
      </Card>
    );
  }
  return (
    <>
      <Controls choices={choices} question={question} />
      {question.gatewayClass ? (
        <Overview question={question} selected={host}>
          {host && <HostCard key={host} question={question} host={host} />}
        </Overview>
      ) : (
        <Card>
          <Empty icon={Milestone} title="Choose the GatewayClass to move to">
            The same HTTPRoute means different things on different proxies.
          </Empty>
        </Card>
      )}
    </>
  );
}

function Controls({ choices, question }: { choices: Choices; question: Question }): ReactNode {
  const { gatewayClasses, ingressClasses } = choices;
  const classes = gatewayClasses.map(({ name, implementation }) => ({
    value: name,
    label: `${name} (${implementation})`,
  }));

  function changeGateway(text: string): void {
    // Half a name is no question yet.
    if (text === '' || /.\/./.test(text)) changeUrl({ gateway: text });
  }

  return (
    <div className="flex flex-wrap items-start gap-3">
      <Labelled label="To the GatewayClass">
        <Select
          value={question.gatewayClass}
          onChange={(name) => changeUrl({ class: name }, 'push')}
          choices={question.gatewayClass ? classes : [{ value: '', label: 'Choose…' }, ...classes]}
        />
      </Labelled>
      <Labelled label="On the Gateway" className="w-64">
        <Input
          value={question.gateway ?? ''}
          onChange={changeGateway}
          placeholder="A new one, or namespace/name"
          suggestions={gatewayClasses.find(({ name }) => name === question.gatewayClass)?.gateways}
        />
      </Labelled>
      {ingressClasses.length > 1 && (
        <Labelled label="From the Ingress class">
          <Select
            value={question.ingressClass ?? ''}
            onChange={(from) => changeUrl({ from, host: '' }, 'push')}
            choices={[{ value: '', label: 'All classes' }, ...ingressClasses]}
          />
        </Labelled>
      )}
      <Labelled label="Hosts of">
        <NamespaceSelect
          value={question.ingressNamespace ?? ''}
          onChange={(namespace) => changeUrl({ namespace, host: '' }, 'push')}
        />
      </Labelled>
    </div>
  );
}
