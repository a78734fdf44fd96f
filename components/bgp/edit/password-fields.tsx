import { Plus } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { BgpFormEditInput } from '@/client/generated/graphql';
import type { Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { toYaml } from '@/common/yaml/read';
import { Button } from '@/components/ui/button';
import { Input, Labelled } from '@/components/ui/fields';

const SecretsQuery = graphql(`
  query BgpPasswordSecrets($view: ViewInput!, $namespace: String!) {
    state(view: $view) { bgp { passwordSecrets(namespace: $namespace, first: 500) { items } } }
  }
`);

const NamesakeQuery = graphql(`
  query BgpSecretNamesake($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) { object(ref: $ref) { ref { name } } }
  }
`);

const SECRET = { apiVersion: 'v1', kind: 'Secret' };

interface Props {
  readonly configuration: Ref;
  readonly secretName: string;
  readonly isInline: boolean;
  readonly onChange: (edit: Pick<BgpFormEditInput, 'passwordSecret' | 'removeInlinePassword'>) => void;
}

export function PasswordFields({ configuration, secretName, isInline, onChange }: Props): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const namespace = configuration.namespace ?? 'default';
  const { data } = useViewQuery(SecretsQuery, { namespace }, { draft: 'always', without: configuration });
  const secrets = data?.state.bgp.passwordSecrets.items ?? [];
  const use = (passwordSecret: string): void => {
    onChange({ passwordSecret });
    setAdding(false);
  };
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-end gap-2">
        <Labelled label="Password from Secret" className="grow">
          <Input
            mono
            placeholder="none"
            suggestions={secrets}
            value={secretName}
            onChange={(passwordSecret) => onChange({ passwordSecret })}
          />
        </Labelled>
        <Button icon={Plus} aria-expanded={isAdding} onClick={() => setAdding(!isAdding)}>
          New Secret
        </Button>
      </div>
      {isInline && (
        <div className="flex items-center justify-between gap-2 text-muted text-xs">
          An inline password is set. A Secret would replace it.
          <Button small variant="quiet" onClick={() => onChange({ removeInlinePassword: true })}>
            Remove the password
          </Button>
        </div>
      )}
      {isAdding && <NewSecret configuration={configuration} taken={secrets} onAdded={use} />}
    </div>
  );
}

interface NewSecretProps {
  readonly configuration: Ref;
  readonly taken: readonly string[];
  readonly onAdded: (name: string) => void;
}

/** The Secret is put together here, as the server hands out no password, not even one that it was just given. */
function NewSecret({ configuration, taken, onAdded }: NewSecretProps): ReactNode {
  const { namespace } = configuration;
  const [name, setName] = useState(() =>
    draft.freeName({ ...SECRET, namespace, name: `${configuration.name}-password` }, taken),
  );
  const [password, setPassword] = useState('');
  const ref = { ...SECRET, namespace, name: name.trim() };
  const namesake = useViewQuery(NamesakeQuery, { ref }, { draft: 'always', without: configuration });
  const isTaken = Boolean(namesake.data?.state.object);

  function submit(event: FormEvent): void {
    event.preventDefault();
    const metadata = { name: ref.name, namespace: namespace ?? undefined };
    const manifest = toYaml({ ...SECRET, metadata, type: 'kubernetes.io/basic-auth', stringData: { password } });
    draft.add({ objects: [{ ref, manifest }] }, { partOf: configuration });
    onAdded(ref.name);
  }

  return (
    <form onSubmit={submit} className="grid grid-cols-2 gap-3 rounded-md border p-3">
      <Labelled label="Name of the Secret" hint={isTaken && <span className="text-error">This name is taken.</span>}>
        <Input mono aria-invalid={isTaken} value={name} onChange={setName} />
      </Labelled>
      <Labelled label="New password" hint="The browser does not save it, so apply before you reload.">
        <Input type="password" autoComplete="new-password" value={password} onChange={setPassword} />
      </Labelled>
      <Button type="submit" className="col-span-2" disabled={!ref.name || !password || isTaken || !namesake.isCurrent}>
        Add the Secret to the draft
      </Button>
    </form>
  );
}
