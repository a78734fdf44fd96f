'use client';

import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useDraftEntry } from '@/client/draft';
import { graphql } from '@/client/generated';
import { type Ref, refFromParams, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef, kindIdOf } from '@/common/object';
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
  const drafted = useDraftEntry(ref)?.manifest;
  const variables = { ref, kind: kindIdOf(ref), namespace: ref.namespace };
  const stored = useViewQuery(StoredObjectQuery, variables, { draft: 'never' });
  const isAbsent = stored.data && !stored.data.state.object && !drafted;
  // It may still be generated from something in the draft.
  const predicted = useViewQuery(StoredObjectQuery, variables, { draft: 'always', pause: !isAbsent });
  const result = isAbsent ? predicted : stored;
  const object = result.data?.state.object ?? undefined;
  if (result.data && (object || drafted)) return <ObjectView objectRef={ref} object={object} fieldPath={fieldPath} />;
  return (
    <Page title={`${ref.kind} ${refName(ref)}`}>
      <Answer of={result}>
        {({ state: { coverage } }) =>
          coverage === 'READ' ? (
            <Empty icon={SearchX} title="There is no such object" />
          ) : (
            <CoverageNotice what={`${ref.kind} objects`} coverage={coverage} />
          )
        }
      </Answer>
    </Page>
  );
}
