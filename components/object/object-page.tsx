'use client';

import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useDraft, useDraftEntry } from '@/client/draft';
import { graphql } from '@/client/generated';
import { type Ref, refFromParams, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef, kindIdOf, kindLabel } from '@/common/object';
import { Page } from '@/components/ui/page';
import { Answer, CoverageNotice, Empty } from '@/components/ui/states';
import { ObjectView } from './object-view';

const StoredObjectQuery = graphql(`
  query StoredObject($view: ViewInput!, $ref: ObjectRefInput!, $kind: String!, $namespace: String) {
    state(view: $view) {
      object(ref: $ref) { ...ObjectFields }
      coverage(kind: $kind, namespace: $namespace)
    }
  }
`);

/** Any object: its YAML, editable into the draft, beside its findings. */
export function ObjectPage(): ReactNode {
  const params = useSearchParams();
  const ref = refFromParams(params);
  if (!ref)
    return (
      <Page title="Object">
        <Empty icon={SearchX} title="This address names no object" />
      </Page>
    );
  return <NamedObject key={keyOfRef(ref)} objectRef={ref} fieldPath={params.get('path') ?? ''} />;
}

function NamedObject({ objectRef: ref, fieldPath }: { objectRef: Ref; fieldPath: string }): ReactNode {
  const unread = useDraft((state) => state.unread.find(({ name }) => name === keyOfRef(ref)));
  const drafted = useDraftEntry(ref)?.manifest ?? unread?.text;
  const variables = { ref, kind: kindIdOf(ref), namespace: ref.namespace };
  const stored = useViewQuery(StoredObjectQuery, variables, { draft: 'never' });
  const isAbsent = stored.data && !stored.data.state.object && !drafted;
  // It may still be generated from something in the draft.
  const predicted = useViewQuery(StoredObjectQuery, variables, { draft: 'always', pause: !isAbsent });
  const result = isAbsent ? predicted : stored;
  // A failed question must not take the editor away from under the cursor.
  const [lastData, setLastData] = useState(result.data);
  if (result.data && result.data !== lastData) setLastData(result.data);
  const data = result.data ?? (result.error && lastData);
  const object = data?.state.object ?? undefined;
  if (data && (object || drafted)) return <ObjectView objectRef={ref} object={object} fieldPath={fieldPath} />;
  return (
    <Page title={`${kindLabel(ref)} ${refName(ref)}`}>
      <Answer of={result}>
        {({ state: { coverage } }) =>
          coverage === 'READ' ? (
            <Empty icon={SearchX} title="There is no such object" />
          ) : (
            <CoverageNotice what={`${kindLabel(ref)} objects`} coverage={coverage} />
          )
        }
      </Answer>
    </Page>
  );
}
