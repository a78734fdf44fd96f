import { type ReactNode, useState } from 'react';
import { useDraft } from '@/client/draft';
import { entriesBeneath } from '@/client/draft-designs';
import { type OverlappedEntry, resolveOverlaps } from '@/client/draft-sync';
import { graphql } from '@/client/generated';
import { refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { formatPath } from '@/common/field';
import type { Overlap, Side } from '@/common/merge';
import { kindLabel } from '@/common/object';
import { toYaml } from '@/common/yaml/read';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { Code } from '@/components/ui/text';

const GapsQuery = graphql(`
  query GapsBehindRemoval($view: ViewInput!) { state(view: $view) { sourceGaps { ...GapFields } } }
`);

const SIDES = [
  ['mine', 'Keep mine'],
  ['theirs', 'Take theirs'],
] as const;

/** Both values of each field that two people changed. The draft follows once each has its choice. */
export function OverlapChoice({ entry }: { entry: OverlappedEntry }): ReactNode {
  const { ref, stored, overlaps } = entry;
  const [chosen, setChosen] = useState<ReadonlyMap<string, Side>>(new Map());
  const keyOf = (overlap: Overlap): string => JSON.stringify(overlap);
  const beneath = useDraft(({ entries }) => (ref.kind === 'RouteDesign' ? entriesBeneath(ref, entries)[0] : undefined));
  const title = beneath
    ? `${kindLabel(beneath.ref)} ${refName(ref)} was changed as a manifest where your design changes it too`
    : `Someone else changed ${kindLabel(ref)} ${refName(ref)} where your draft does`;
  // A file that is saved with a syntax error loses its objects just as one that is deleted.
  const isGone = stored.manifests.length === 0;
  const gaps = useViewQuery(GapsQuery, {}, { draft: 'never', pause: !isGone }).data?.state.sourceGaps ?? [];

  function choose(overlap: Overlap, side: Side): void {
    const all = new Map(chosen).set(keyOf(overlap), side);
    setChosen(all);
    if (overlaps.every((each) => all.has(keyOf(each))))
      resolveOverlaps(entry, (each) => all.get(keyOf(each)) ?? 'mine');
  }

  return (
    <Notice tone="warning" title={title}>
      {gaps.length > 0 && (
        <SourceGaps gaps={gaps} isOpen>
          <p>The object may only seem removed. If it comes back, this question goes away and your edit stays.</p>
        </SourceGaps>
      )}
      <table aria-label={`Overlaps in ${kindLabel(ref)} ${refName(ref)}`} className="mt-1 w-full table-fixed text-left">
        <thead>
          <tr>
            <th scope="col" className="w-1/4 font-medium">
              Field
            </th>
            <th scope="col" className="font-medium">
              {beneath ? 'Your design' : 'Your draft'}
            </th>
            <th scope="col" className="font-medium">
              {beneath ? 'The manifest' : 'Stored now'}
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
