import clsx from 'clsx';
import { Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { draft, useDraftEntry } from '@/client/draft';
import { useViewBeneath } from '@/client/draft-designs';
import { graphql } from '@/client/generated';
import { plainRef, type Ref, refName } from '@/client/refs';
import { type QueryResult, useQuery, useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { keyOfRef } from '@/common/object';
import { CodeEditor } from '@/components/editor/code-editor';
import { draftMarkers } from '@/components/editor/markers';
import { useFormDraft } from '@/components/forms/use-form-draft';
import { Button } from '@/components/ui/button';
import { ObjectLink } from '@/components/ui/object-link';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';
import { ChecksPanel } from './checks-panel';
import { ChoicesContext, choicesFor, DesignChoices } from './choices';
import { ConversionNotice } from './conversion-notice';
import { ConvertOffer } from './convert-offer';
import { readDesign } from './design';
import { DesignForm } from './design-form';
import { chainOf, GeneratedPanel } from './generated-panel';
import { NetIstioVersion } from './net-istio-version';
import { type StoredDesign, StoredNotices } from './stored-notices';

export const ROUTES_PAGE = { title: 'Routes', href: '/routes/' };

export const OpenDesign = graphql(`
  query OpenDesign($view: ViewInput!, $object: ObjectRefInput!) {
    state(view: $view) {
      design(object: $object) { yaml source object { ...RefFields } owner { ...RefFields } kept { path value } }
    }
  }
`);

const DesignPreview = graphql(`
  query DesignPreview($view: ViewInput!, $design: ObjectRefInput!) {
    state(view: $view) {
      preview {
        objects { ref { ...RefFields } generatedFrom { ...RefFields } manifest }
        obstacles { owner { ...RefFields } reason }
      }
      findings(filter: { object: $design, folded: true }) { items { ...FindingFields } }
      designTests(design: $design) { index name passed message }
      routePicture(object: $design) { ...DrawnPicture }
    }
  }
`);

const DesignSchema = graphql(`
  query DesignSchema { designJsonSchema }
`);

interface Props {
  readonly initialRef: Ref;
  readonly original: string;
  readonly stored?: StoredDesign;
  /** The design is in the draft under this identity. */
  readonly onDrafted: (ref: Ref) => void;
}

/** The form and the YAML are two views of one text, which is the draft's entry for the design. */
export function Designer({ initialRef, original, stored, onDrafted }: Props): ReactNode {
  const isStored = Boolean(stored);
  const manifest = useFormDraft({ initialRef, original, isStored, keepsIdentity: isStored, onDrafted });
  const { text, fault, isInDraft } = manifest;
  const ref = plainRef(manifest.ref);
  const [view, setView] = useState<'form' | 'yaml'>('form');
  const design = useMemo(() => readDesign(text), [text]);
  const isDeleted = useDraftEntry(stored?.object)?.manifest === null;
  const isConverted = useMemo(() => readDesign(original)?.spec.target, [original]) !== design?.spec.target;
  const deleteInDraft = (object: Ref): void => {
    if (!isConverted) manifest.revert();
    draft.add({ deletions: [object] }, { partOf: isConverted ? ref : undefined });
  };
  const [offersConversion] = useState(useUrlState('convert')[0] !== '');
  const isBlank = !isStored && !isInDraft;

  const result = useViewQuery(
    DesignPreview,
    { design: ref },
    { draft: 'always', trying: isInDraft ? undefined : [{ ref, manifest: original }] },
  );
  const offered = useViewQuery(
    DesignChoices,
    { namespace: ref.namespace ?? 'default' },
    { draft: 'always', without: ref },
  );
  const beneath = useViewBeneath(ref);
  const namesake = useViewQuery(OpenDesign, { object: ref }, { ...beneath, pause: isStored }).data?.state.design;
  // A hand-written object of another API stays as it is.
  const isSpared =
    namesake?.source === 'HAND_WRITTEN' && readDesign(namesake.yaml ?? '')?.spec.target !== design?.spec.target;
  const clash = isSpared ? undefined : namesake;
  const schema = useQuery(DesignSchema, {}, { live: false }).data?.designJsonSchema;
  const findings = result.data?.state.findings.items ?? [];
  // While a rename is on its way, the answer still speaks of the earlier name.
  const [previewedRef, setPreviewedRef] = useState(ref);
  if (result.isCurrent && keyOfRef(previewedRef) !== keyOfRef(ref)) setPreviewedRef(ref);
  const chain = result.data ? chainOf(result.data.state.preview, previewedRef) : { objects: [], obstacles: [] };
  const [isEnlarged, setEnlarged] = useState(false);
  // With nothing generated, the findings that say why must show.
  const isYamlLarge = isEnlarged && chain.objects.length > 0;

  return (
    <Page
      fill
      title={isStored ? refName(ref) : 'New route'}
      parent={ROUTES_PAGE}
      actions={
        <>
          {isInDraft && (
            <Button small icon={Undo2} onClick={manifest.revert}>
              {isStored ? 'Undo my changes' : 'Start again'}
            </Button>
          )}
          {stored && !isDeleted && (
            <Button small variant="danger" icon={Trash2} onClick={() => deleteInDraft(stored.object)}>
              {isConverted ? 'Delete the original' : 'Delete in the draft'}
            </Button>
          )}
        </>
      }
    >
      {stored && design && isConverted ? (
        <ConversionNotice stored={stored} design={design} designRef={ref} onChange={manifest.setValue} />
      ) : (
        stored && <StoredNotices stored={stored} />
      )}
      {stored && design && offersConversion && !isConverted && (
        <ConvertOffer design={design} targets={offered.data?.designTargets ?? []} onChange={manifest.setValue} />
      )}
      {stored && isDeleted && (
        <Notice
          tone="warning"
          action={
            <Button small onClick={() => draft.discard([stored.object])}>
              Keep it
            </Button>
          }
        >
          Your draft deletes <ObjectLink object={stored.object} />.
        </Notice>
      )}
      {clash && isInDraft && (
        <Notice tone="warning">
          This name is taken: applying would replace the rules of <ObjectLink object={clash.object} />.
        </Notice>
      )}
      <div className="grid min-h-0 grow grid-cols-2 gap-4 min-[110rem]:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <Card flush>
          <Tabs
            label="View of the design"
            className="h-full"
            value={view}
            onChange={setView}
            tabs={[
              { value: 'form', label: 'Form' },
              { value: 'yaml', label: 'YAML' },
            ]}
            actions={
              <>
                <CopyButton text={text} label="Copy the design" />
                <DownloadButton text={text} fileName={`${ref.name}.routedesign.yaml`} />
              </>
            }
          >
            <div className="flex h-full flex-col">
              <div className="min-h-0 grow">
                {view === 'yaml' && (
                  <CodeEditor
                    label="Design YAML"
                    value={text}
                    onChange={manifest.setText}
                    schema={schema}
                    markers={fault ? [fault] : draftMarkers(ref, findings, result.error)}
                  />
                )}
                {view === 'form' && !design && (
                  <Empty
                    title="The form cannot show this YAML"
                    action={<Button onClick={() => setView('yaml')}>Open the YAML</Button>}
                  >
                    The line at fault is marked there.
                  </Empty>
                )}
                {view === 'form' && design && (
                  <Answer of={offered}>
                    {(data) => (
                      <ChoicesContext value={choicesFor(data, design.spec.target)}>
                        <DesignForm
                          value={design}
                          onChange={manifest.setValue}
                          isStored={isStored}
                          findings={isBlank ? [] : findings.filter(({ object }) => keyOfRef(object) === keyOfRef(ref))}
                        />
                      </ChoicesContext>
                    )}
                  </Answer>
                )}
              </div>
              {fault && (
                <div className="p-2">
                  <Notice tone="error" title="Not saved to the draft">
                    {view === 'yaml' && `Line ${fault.line}: `}
                    {fault.message}
                  </Notice>
                </div>
              )}
            </div>
          </Tabs>
        </Card>
        <div
          className={clsx(
            'grid min-h-0 grid-cols-1 gap-3',
            isYamlLarge ? 'grid-rows-1' : 'grid-rows-[minmax(0,4fr)_minmax(0,3fr)]',
          )}
        >
          <div className={isYamlLarge ? 'hidden' : 'contents'}>
            <ChecksPanel result={result} isBlank={isBlank} design={design} onChange={manifest.setValue} />
          </div>
          <GeneratedPanel
            isLarge={isYamlLarge}
            onResize={setEnlarged}
            {...chain}
            whyEmpty={whyEmpty(isBlank, result)}
            footer={
              design?.spec.target === 'knative' && (
                <NetIstioVersion discovered={offered.data?.state.netIstio.discoveredVersion} />
              )
            }
          />
        </div>
      </div>
    </Page>
  );
}

function whyEmpty(isBlank: boolean, { data, error }: QueryResult<unknown>): string {
  if (error) return error.message;
  if (isBlank) return 'Name a host and choose a destination.';
  return data ? 'The design does not compile. Its findings say why.' : 'Compiling…';
}
