import type { ReactNode } from 'react';
import type { OpenDesignQuery } from '@/client/generated/graphql';
import { counted } from '@/common/text';
import { ObjectLink } from '@/components/ui/object-link';
import { Notice } from '@/components/ui/states';
import { Code } from '@/components/ui/text';

export type StoredDesign = NonNullable<OpenDesignQuery['state']['design']>;

/** How the form relates to the object that it was opened from. */
export function StoredNotices({ stored: { source, object, kept } }: { stored: StoredDesign }): ReactNode {
  if (source !== 'EDITED_ELSEWHERE' && kept.length === 0) return null;
  return (
    <Notice>
      {source === 'EDITED_ELSEWHERE' && (
        <p>
          <ObjectLink object={object} /> was edited after it was designed. This shows it as it is now.
        </p>
      )}
      {kept.length > 0 && (
        <details>
          <summary>{counted(kept.length, 'field')} that the designer does not model will be kept</summary>
          <ul className="mt-1 flex max-h-32 flex-col gap-0.5 overflow-y-auto">
            {kept.map(({ path, value }) => (
              <li key={path}>
                <Code>{path}</Code> <span className="font-mono text-xs">{JSON.stringify(value)}</span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </Notice>
  );
}
