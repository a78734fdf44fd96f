import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { ChangeAction, ChangeFieldsFragment } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { DiffView } from '@/components/editor/diff-view';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { Code } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment ChangeFields on ObjectChange {
    action before after file verdict reason
    object { ...RefFields }
    conflicts { manager field }
  }
`);

const ACTIONS: Readonly<Record<ChangeAction, readonly [Tone, string]>> = {
  CREATE: ['ok', 'Create'],
  UPDATE: ['accent', 'Update'],
  DELETE: ['error', 'Delete'],
  NONE: ['neutral', 'No change'],
};

export function ActionBadge({ action }: { action: ChangeAction }): ReactNode {
  const [tone, word] = ACTIONS[action];
  return <Badge tone={tone}>{word}</Badge>;
}

export function ChangeCard({ change }: { change: ChangeFieldsFragment }): ReactNode {
  const { action, object, file, verdict, reason, conflicts, before, after } = change;
  const title = `${object.kindLabel} ${refName(object)}`;
  return (
    <Card flush title={title} description={file} actions={<ActionBadge action={action} />}>
      <div className="flex flex-col gap-2 border-b p-3 empty:hidden">
        {verdict === 'REJECTED' && <Notice tone="error" title="This write would be refused. The verdict says why." />}
        {verdict === 'UNVERIFIED' && reason && (
          <Notice tone="warning" title="Not verified by a dry run">
            {reason}
          </Notice>
        )}
        {conflicts.length > 0 && (
          <Notice tone="warning" title="Others manage fields that this changes, and may change them back">
            {conflicts.map(({ manager, field }) => (
              <p key={`${manager} ${field}`}>
                <Code>{field}</Code> is managed by <Code>{manager}</Code>
              </p>
            ))}
          </Notice>
        )}
      </div>
      {action !== 'NONE' && <DiffView label={`Diff of ${title}`} before={before} after={after} />}
    </Card>
  );
}
