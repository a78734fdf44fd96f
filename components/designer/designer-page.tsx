'use client';

import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useDraft, useDraftEntry } from '@/client/draft';
import { useViewBeneath } from '@/client/draft-designs';
import { graphql } from '@/client/generated';
import type { NewDesignQuery } from '@/client/generated/graphql';
import { designerHref, plainRef, type Ref, refFromParams, refName } from '@/client/refs';
import { useSource } from '@/client/session';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef, kindLabel } from '@/common/object';
import { readManifestRef } from '@/components/editor/manifest-ref';
import { likelyNamespace } from '@/components/forms/likely-namespace';
import { routeEditorHref } from '@/components/routes/links';
import { ButtonLink } from '@/components/ui/button';
import { ObjectLink } from '@/components/ui/object-link';
import { Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { blankDesign, designRef } from './design';
import { Designer, OpenDesign, ROUTES_PAGE } from './designer';

export function DesignerPage(): ReactNode {
  const named = refFromParams(useSearchParams());
  const keyOf = (ref: Ref | undefined): string => (ref ? keyOfRef(ref) : '');
  // Typing a name changes the address. That must not open the design afresh, as following a link does.
  const [opened, setOpened] = useState({ ref: named, aliases: [keyOf(named)] });
  if (!opened.aliases.includes(keyOf(named))) setOpened({ ref: named, aliases: [keyOf(named)] });
  const onDrafted = (ref: Ref): void => {
    setOpened((current) => ({ ...current, aliases: [...current.aliases, keyOfRef(ref)] }));
    window.history.replaceState(null, '', designerHref(ref));
  };
  return opened.ref ? (
    <ExistingDesign key={keyOf(opened.ref)} objectRef={opened.ref} onDrafted={onDrafted} />
  ) : (
    <FreshDesign onDrafted={onDrafted} />
  );
}

interface Props {
  readonly onDrafted: (ref: Ref) => void;
}

function ExistingDesign({ objectRef, onDrafted }: Props & { objectRef: Ref }): ReactNode {
  const result = useViewQuery(OpenDesign, { object: plainRef(objectRef) }, useViewBeneath(objectRef));
  const drafted = useDraftEntry(objectRef)?.manifest;
  const [draftedAtFirst] = useState(objectRef.kind === 'RouteDesign' ? drafted : undefined);
  const stored = result.data?.state.design;
  const read = stored?.yaml ? readManifestRef(stored.yaml) : undefined;
  if (stored?.yaml && read && 'ref' in read) {
    return <Designer initialRef={read.ref} original={stored.yaml} stored={stored} onDrafted={onDrafted} />;
  }
  if (result.data && draftedAtFirst) {
    return <Designer initialRef={objectRef} original={blankDesign(objectRef, 'knative')} onDrafted={onDrafted} />;
  }
  return (
    <Page title={refName(objectRef)} parent={ROUTES_PAGE}>
      <Answer of={result}>
        {() =>
          stored?.owner ? (
            <Empty title={`This ${kindLabel(objectRef)} is generated`} action={<OwnerAction owner={stored.owner} />}>
              Edits to it would be overwritten. It comes from <ObjectLink object={stored.owner} />.
            </Empty>
          ) : (
            <Empty
              icon={SearchX}
              title="There is no such route"
              action={<ButtonLink href="/routes/design/">Design a new one</ButtonLink>}
            />
          )
        }
      </Answer>
    </Page>
  );
}

function OwnerAction({ owner }: { owner: Ref }): ReactNode {
  return <ButtonLink href={routeEditorHref(owner)}>Edit that instead</ButtonLink>;
}

const NewDesign = graphql(`
  query NewDesign($view: ViewInput!) {
    state(view: $view) {
      namespaces
      gateways { target }
      knativeServices: objects(kind: "Service.serving.knative.dev", first: 0) { totalCount }
    }
  }
`);

function FreshDesign({ onDrafted }: Props): ReactNode {
  const { defaultNamespace } = useSource();
  const result = useViewQuery(NewDesign, {}, { draft: 'never', live: false });
  const [draftedNames] = useState(() => useDraft.getState().entries.map(({ ref }) => ref.name));
  if (!result.data)
    return (
      <Page title="New route" parent={ROUTES_PAGE}>
        <Answer of={result}>{() => null}</Answer>
      </Page>
    );
  const { state } = result.data;
  const names = ['new-route', ...draftedNames.map((_, index) => `new-route-${index + 2}`)];
  const ref = designRef(
    likelyNamespace(state.namespaces, defaultNamespace),
    names.find((name) => !draftedNames.includes(name)) ?? '',
  );
  return <Designer initialRef={ref} original={blankDesign(ref, likelyTarget(state))} onDrafted={onDrafted} />;
}

function likelyTarget({ knativeServices, gateways }: NewDesignQuery['state']): string {
  return knativeServices.totalCount > 0 ? 'knative' : (gateways[0]?.target ?? 'knative');
}
