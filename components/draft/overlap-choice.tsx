import { type ReactNode, useState } from 'react';
import { type OverlappedEntry, resolveOverlaps } from '@/client/draft-sync';
import { refName } from '@/client/refs';
import { formatPath } from '@/common/field';
import type { Overlap, Side } from '@/common/merge';
import { toYaml } from '@/common/yaml/read';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { Code } from '@/components/ui/text';

const SIDES = [
  ['mine', 'Keep mine'],
  ['theirs', 'Take theirs'],
] as const;

/** Both values of each field that two people changed. The draft follows once each has its choice. */
export function OverlapChoice({ entry }: { entry: OverlappedEntry }): ReactNode {
  const { ref, overlaps } = entry;
  const [chosen, setChosen] = useState<ReadonlyMap<string, Side>>(new Map());
  const keyOf = (overlap: Overlap): string => JSON.stringify(overlap);

  function choose(overlap: Overlap, side: Side): void {
    const all = new Map(chosen).set(keyOf(overlap), side);
    setChosen(all);
    if (overlaps.every((each) => all.has(keyOf(each))))
      resolveOverlaps(entry, (each) => all.get(keyOf(each)) ?? 'mine');
  }

  return (
    <Notice tone="warning" title={`Someone else changed ${ref.kind} ${refName(ref)} where your draft does`}>
      <table aria-label={`Overlaps in ${ref.kind} ${refName(ref)}`} className="mt-1 w-full table-fixed text-left">
        <thead>
          <tr>
            <th scope="col" className="w-1/4 font-medium">
              Field
            </th>
            <th scope="col" className="font-medium">
              Your draft
            </th>
            <th scope="col" className="font-medium">
              Stored now
            </th>
          </tr>
        </thead>
        <tbody>
          {overlaps.map((overlap) => (
            <tr key={keyOf(overlap)} className="align-top">
              <th scope="row" className="py-1 pr-3 font-normal">
                {overlap.path.length > 0 ? <Code>{formatPath(overlap.path)}</Code> : 'The whole object'}
              </th>
              {SIDES.map(([side, label]) => (
                <td key={side} className="py-1 pr-3">
                  <div className="flex items-start gap-2">
                    <pre className="min-w-0 grow whitespace-pre-wrap rounded-md bg-surface px-2 py-1 font-mono text-xs leading-5">
                      {overlap[side] === undefined ? '(removed)' : toYaml(overlap[side]).trimEnd()}
                    </pre>
                    <Button
                      small
                      variant={chosen.get(keyOf(overlap)) === side ? 'primary' : 'default'}
                      aria-pressed={chosen.get(keyOf(overlap)) === side}
                      onClick={() => choose(overlap, side)}
                    >
                      {label}
                    </Button>
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Notice>
  );
}
