import { FileCode, Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DesignPreviewQuery } from '@/client/generated/graphql';
import type { Ref } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { CodeEditor } from '@/components/editor/code-editor';
import { diffHunks } from '@/components/editor/diff-rows';
import { IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/page';
import { Empty } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';
import { Sentence } from '@/components/ui/text';

type Preview = DesignPreviewQuery['state']['preview'];

/** The part of the draft's preview that comes from one design, down the whole chain. */
export function chainOf({ objects, obstacles }: Preview, design: Ref): Pick<Preview, 'objects' | 'obstacles'> {
  const keys = new Set([keyOfRef(design)]);
  const chain = objects.filter(
    ({ ref, generatedFrom }) => generatedFrom && keys.has(keyOfRef(generatedFrom)) && keys.add(keyOfRef(ref)),
  );
  return { objects: chain, obstacles: obstacles.filter(({ owner }) => keys.has(keyOfRef(owner))) };
}

interface Props extends Pick<Preview, 'objects' | 'obstacles'> {
  /** Why there is nothing to show, if there is nothing. */
  readonly whyEmpty: string;
  readonly footer?: ReactNode;
  readonly isLarge: boolean;
  readonly onResize: (isLarge: boolean) => void;
}

export function GeneratedPanel({ objects, obstacles, whyEmpty, footer, isLarge, onResize }: Props): ReactNode {
  // By position, so that the tab stays while a rename changes every object's name.
  const [position, setPosition] = useState('0');
  const shown = objects[Number(position)] ?? objects[0];
  if (!shown) {
    return (
      <Card flush title="What it generates" className="min-h-0">
        <Empty icon={FileCode} title="Nothing yet">
          {whyEmpty}
        </Empty>
      </Card>
    );
  }
  const baseName = objects[0]?.ref.name;
  const tabs = objects.map(({ ref: object }, index) => ({
    value: `${index}`,
    label: object.name === baseName ? object.kindLabel : `${object.kindLabel} ${object.name}`,
  }));
  return (
    <Card flush className="min-h-0">
      <Tabs
        label="Generated objects"
        className="h-full"
        value={`${objects.indexOf(shown)}`}
        onChange={setPosition}
        tabs={tabs}
        actions={
          <>
            <IconButton
              label={isLarge ? 'Shrink the generated YAML' : 'Enlarge the generated YAML'}
              icon={isLarge ? Minimize2 : Maximize2}
              onClick={() => onResize(!isLarge)}
            />
            <CopyButton text={shown.manifest} label="Copy the generated YAML" />
            <DownloadButton text={shown.manifest} fileName={`${shown.ref.name}.${shown.ref.kind.toLowerCase()}.yaml`} />
          </>
        }
      >
        <div className="flex h-full flex-col">
          <div className="min-h-0 grow">
            <FollowingEditor key={position} text={shown.manifest} />
          </div>
          <div className="flex min-h-9 shrink-0 flex-wrap items-center justify-between gap-x-3 border-t px-3 py-1 text-muted text-xs">
            <span>{shown === objects[0] ? 'This is what gets applied.' : 'Predicted: a controller makes this.'}</span>
            {footer}
            {obstacles.map(({ reason }) => (
              <span key={reason} className="w-full">
                <Sentence>{reason}</Sentence>
              </span>
            ))}
          </div>
        </div>
      </Tabs>
    </Card>
  );
}

/** Tints what the last edit changed and scrolls to it, since the object is far longer than the pane. */
function FollowingEditor({ text }: { text: string }): ReactNode {
  const [seen, setSeen] = useState({ text, changedLines: [] as number[] });
  if (seen.text !== text) setSeen({ text, changedLines: changedLines(seen.text, text) });
  return <CodeEditor label="Generated YAML" value={text} highlightedLines={seen.changedLines} />;
}

/** These change with every edit, wherever it is. */
const BOOKKEEPING = /signalbox\.dev\/|K-Network-Hash: /;

function changedLines(before: string, after: string): number[] {
  return diffHunks(before, after, 0)
    .flat()
    .flatMap(({ right }) => (right && !BOOKKEEPING.test(right.text) ? right.number : []));
}
