import { type ReactNode, useRef, useState } from 'react';
import { draft, useDraft } from '@/client/draft';
import { useSource } from '@/client/session';
import { CodeEditor, type Marker } from '@/components/editor/code-editor';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/states';
import { Segmented } from '@/components/ui/tabs';
import { Code } from '@/components/ui/text';
import { addFiles, addTexts } from './add-manifests';
import { closeManifests, openManifests, PASTED, useManifests } from './manifests-state';
import { MergeChoice } from './merge-choice';

/** An editor for manifests on their way into the draft. Its text is kept, whether or not it can be read. */
export function ManifestsDialog({ name }: { name: string }): ReactNode {
  const { defaultNamespace } = useSource();
  const picker = useRef<HTMLInputElement>(null);
  const [isReading, setReading] = useState(false);
  const kept = useDraft((state) => state.unread).filter(({ ref }) => !ref);
  const { notes, problems: problemsByName } = useManifests();
  const problems = problemsByName.get(name) ?? [];
  const text = kept.find((each) => each.name === name)?.text ?? '';
  const names = [...new Set([PASTED, name, ...kept.map((each) => each.name)])].sort();
  const markers = problems.flatMap(({ message, location }): Marker[] =>
    location ? [{ severity: 'ERROR', message, line: location.line, column: location.column }] : [],
  );

  function setText(next: string): void {
    draft.typingIn(name);
    if (next) draft.keep({ name, text: next });
    else draft.dropUnread(name);
  }

  async function whileReading(work: Promise<void>): Promise<void> {
    setReading(true);
    await work.finally(() => setReading(false));
  }

  const actions = (
    <>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void whileReading(addFiles([...(target.files ?? [])]));
          target.value = '';
        }}
      />
      <Button className="mr-auto" onClick={() => picker.current?.click()}>
        Choose files
      </Button>
      <Button onClick={closeManifests}>Close</Button>
      <Button
        variant="primary"
        disabled={!text.trim() || isReading}
        onClick={() => whileReading(addTexts([{ name, text }]))}
      >
        Add to the draft
      </Button>
    </>
  );
  return (
    <Dialog wide title="Add manifests" actions={actions} onClose={closeManifests}>
      <p className="text-muted">
        YAML or JSON, with any number of objects. One that names no namespace goes to <Code>{defaultNamespace}</Code>.
        You can also paste or drop them on any page.
      </p>
      {notes.length > 0 && <Notice tone="warning">{notes.join('\n')}</Notice>}
      {names.length > 1 && (
        <Segmented
          label="Kept texts"
          value={name}
          onChange={openManifests}
          choices={names.map((value) => ({ value, label: value }))}
        />
      )}
      <div className="h-[45dvh] overflow-hidden rounded-md border">
        <CodeEditor
          key={name}
          label="Manifests to add"
          value={text}
          onChange={isReading ? undefined : setText}
          markers={markers}
        />
      </div>
      {problems.length > 0 && (
        <Notice tone="error" title={`${name} was not added. It is kept here until it can be read.`}>
          {problems
            .map(({ message, location }) => (location ? `Line ${location.line}: ${message}` : message))
            .join('\n')}
        </Notice>
      )}
      <MergeChoice />
    </Dialog>
  );
}
