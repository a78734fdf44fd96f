import { X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import type { KnativeHostsFieldsFragment } from '@/client/generated/graphql';
import { objectHref } from '@/client/refs';
import { Button, IconButton } from '@/components/ui/button';
import { Input } from '@/components/ui/fields';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { type Column, Table } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text';
import { Url } from './parts';
import { RivalRoutes } from './rival-routes';
import { useChange } from './use-change';

graphql(`
  fragment KnativeHostsFields on KnativeService {
    object { ref { ...RefFields } }
    urls { tag url isPublic }
    domains { object { ...RefFields } url ready obstacles }
  }
`);

const DomainChange = graphql(`
  query KnativeDomainChange($view: ViewInput!, $namespace: String!, $name: String!, $domain: String!, $secretName: String) {
    state(view: $view) {
      knativeService(namespace: $namespace, name: $name) {
        change: withDomain(domain: $domain, secretName: $secretName) { ...FixFields }
      }
    }
  }
`);

const DomainRemoval = graphql(`
  query KnativeDomainRemoval($view: ViewInput!, $namespace: String!, $name: String!, $domain: String!) {
    state(view: $view) {
      knativeService(namespace: $namespace, name: $name) { change: withoutDomain(domain: $domain) { ...FixFields } }
    }
  }
`);

type Host = KnativeHostsFieldsFragment['urls' | 'domains'][number];

const COLUMNS: readonly Column<Host>[] = [
  {
    title: 'Host',
    cell: (host) => (
      <>
        <Url url={host.url} isPublic={!('isPublic' in host) || host.isPublic} />
        {'obstacles' in host && (host.obstacles.length > 0 || host.ready === false) && (
          <p className="text-error text-xs">{host.obstacles.join('; ') || 'Not ready'}</p>
        )}
        {'object' in host && <RivalRoutes domain={host.object.name} mapping={host.object} />}
      </>
    ),
  },
  {
    title: 'From',
    className: 'whitespace-nowrap',
    cell: (host) => {
      if ('object' in host) return <TextLink href={objectHref(host.object)}>DomainMapping</TextLink>;
      return <span className="text-muted">{host.tag ? `The tag ${host.tag}` : 'The Knative Service'}</span>;
    },
  },
];

export function HostsCard({ service }: { service: KnativeHostsFieldsFragment }): ReactNode {
  const [domain, setDomain] = useState('');
  const [secretName, setSecretName] = useState('');
  const { add, isAdding, refusal } = useChange(DomainChange);
  const removal = useChange(DomainRemoval);
  const identity = { namespace: service.object.ref.namespace ?? '', name: service.object.ref.name };
  const unbind: Column<Host> = {
    title: 'Unbind',
    untitled: true,
    className: 'w-10',
    cell: (host) =>
      'object' in host && (
        <IconButton
          label={`Unbind ${host.object.name}`}
          icon={X}
          disabled={removal.isAdding}
          onClick={() => void removal.add({ ...identity, domain: host.object.name })}
        />
      ),
  };
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (!(await add({ ...identity, domain, secretName: secretName.trim() || null }))) return;
    setDomain('');
    setSecretName('');
  };
  return (
    <Card flush title="Hosts">
      <Table
        label="Hosts"
        columns={[...COLUMNS, unbind]}
        rows={[...service.urls, ...service.domains]}
        keyOf={(_, index) => index}
      />
      <form onSubmit={submit} className="flex flex-col gap-2 border-t px-4 py-3">
        {domain && refusal && <Notice tone="error">{refusal}</Notice>}
        {removal.refusal && <Notice tone="error">{removal.refusal}</Notice>}
        {domain.includes('.') && <RivalRoutes domain={domain.trim().toLowerCase()} />}
        <div className="flex items-center gap-2">
          <Input
            aria-label="Domain"
            placeholder="www.example.com"
            className="grow"
            value={domain}
            onChange={setDomain}
          />
          <Input
            aria-label="TLS Secret"
            placeholder="TLS Secret, if any"
            className="w-36"
            value={secretName}
            onChange={setSecretName}
          />
          <Button type="submit" disabled={!domain.trim() || isAdding}>
            Bind domain
          </Button>
        </div>
      </form>
    </Card>
  );
}
