import { Plus, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { graphql } from '@/client/generated';
import { plainRef, type Ref, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { useView } from '@/client/view';
import { toYaml } from '@/common/yaml/read';
import { CodeEditor } from '@/components/editor/code-editor';
import { draftMarkers } from '@/components/editor/markers';
import { FindingList } from '@/components/findings/finding-list';
import { useAddressOfNew } from '@/components/forms/use-address';
import { useFormDraft } from '@/components/forms/use-form-draft';
import { Button } from '@/components/ui/button';
import { Card, Page } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';
import { Facts } from '@/components/ui/text';
import { ManifestForm } from './form/manifest-form';
import { EVENTS_PAGE, TRIGGER } from './links';
import { NextRuns } from './next-runs';

const PreviewQuery = graphql(`
  query EventPreview($view: ViewInput!, $stored: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) {
      findings(filter: { object: $ref, folded: true }) { items { ...FindingFields } }
      eventSource(ref: $ref) { sink { uri } schedule { timezone nextRuns } }
      eventRelay(ref: $ref) { filter subscriber { uri } }
    }
    stored: state(view: $stored) { object(ref: $ref) { ref { name } } }
  }
`);

interface Props {
  readonly initialRef: Ref;
  /** Its manifest, unless it is new. */
  readonly stored: string | undefined;
  readonly kind: { readonly description?: string | null; readonly schema?: unknown };
}

/** A form and the YAML that it stands for, both kept in the draft. */
export function Editor({ initialRef, stored, kind: { description, schema } }: Props): ReactNode {
  const isStored = stored !== undefined;
  const manifest = useFormDraft({
    initialRef,
    original: stored ?? blankManifest(initialRef),
    isStored,
    keepsIdentity: isStored,
  });
  useAddressOfNew(manifest, isStored);
  const { ref, text, fault, isInDraft } = manifest;
  const trying = useMemo(() => (fault ? [] : [{ ref: plainRef(ref), manifest: text }]), [ref, text, fault]);
  const variables = { ref: plainRef(ref), stored: useView({ draft: 'never' }) };
  const { data, error, isCurrent } = useViewQuery(PreviewQuery, variables, { draft: 'always', trying });
  const findings = data?.state.findings.items ?? [];
  const { eventSource: source, eventRelay: relay } = data?.state ?? {};
  const uri = (source?.sink ?? relay?.subscriber)?.uri;
  const wholeSchema = useMemo(() => schema && { type: 'object', properties: { spec: schema } }, [schema]);

  return (
    <Page
      fill
      title={isStored ? `${ref.kind} ${refName(ref)}` : `New ${ref.kind}`}
      description={description}
      parent={EVENTS_PAGE}
      actions={
        isInDraft ? (
          <Button icon={Undo2} onClick={manifest.revert}>
            Take out of the draft
          </Button>
        ) : (
          !isStored && (
            <Button icon={Plus} onClick={manifest.keep}>
              Add to the draft
            </Button>
          )
        )
      }
    >
      <div className="grid min-h-0 grow grid-cols-2 gap-4">
        <Card flush title="Form" description="Edits go into your draft">
          <div className="h-full overflow-y-auto p-4">
            <ManifestForm text={text} onChange={manifest.setValue} schema={schema} isStored={isStored} />
          </div>
        </Card>
        <div className="flex min-h-0 flex-col gap-4">
          <Card
            flush
            title="YAML"
            className="min-h-56 grow basis-0"
            actions={
              <>
                <CopyButton text={text} />
                <DownloadButton text={text} fileName={`${ref.name}.yaml`} />
              </>
            }
          >
            <CodeEditor
              label="Manifest"
              value={text}
              onChange={manifest.setText}
              schema={wholeSchema}
              markers={fault ? [fault] : draftMarkers(ref, findings, error)}
            />
          </Card>
          <Card flush title="What it will do" className="h-[42%]">
            <div className="h-full divide-y overflow-y-auto">
              <div className="flex flex-col gap-2 p-4">
                {(fault ?? error) && <Notice tone="error">{(fault ?? error)?.message}</Notice>}
                {!isStored && isCurrent && data?.stored.object && (
                  <Notice tone="warning">{`${ref.kind} ${refName(ref)} exists. Applying this would replace it.`}</Notice>
                )}
                <Facts
                  facts={[
                    ['Passes', relay && (relay.filter ?? 'Every event')],
                    ['Sends to', uri],
                    ['Next runs', source?.schedule && <NextRuns schedule={source.schedule} />],
                    ['Findings', data && (findings.length || 'None')],
                  ]}
                />
              </div>
              {findings.length > 0 && <FindingList findings={findings} />}
            </div>
          </Card>
        </div>
      </div>
    </Page>
  );
}

function blankManifest({ apiVersion, kind, namespace, name }: Ref): string {
  return toYaml({
    apiVersion,
    kind,
    metadata: { name, namespace },
    spec: kind === TRIGGER.kind ? { broker: 'default' } : {},
  });
}
