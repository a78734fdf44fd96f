import { MousePointerClick } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { CodeEditor } from '@/components/editor/code-editor';
import { Answer, Empty } from '@/components/ui/states';
import { Origins } from '../parts';
import { FRR } from './frr-language';

const LineQuery = graphql(`
  query BgpLine($view: ViewInput!, $name: String!, $number: Int!) {
    state(view: $view) {
      bgp { node(name: $name) { line(number: $number) { number text note origins { ...OriginFields } } } }
    }
  }
`);

/** frr.conf, beside the sources of the line that the cursor is on. */
export function ConfigView({ name, config }: { name: string; config: string }): ReactNode {
  const [line, setLine] = useUrlState('line');
  const number = /^\d{1,7}$/.test(line) ? Number(line) : 0;
  return (
    <div className="grid h-full grid-cols-[minmax(0,3fr)_minmax(0,2fr)] grid-rows-1 divide-x">
      <CodeEditor
        label="frr.conf"
        language={FRR}
        value={config}
        highlightedLines={number ? [number] : []}
        onLineSelect={(chosen) => setLine(`${chosen}`)}
      />
      <section aria-label="Sources of the line" aria-live="polite" className="overflow-y-auto p-4">
        {number ? <Sources name={name} number={number} /> : <ChooseALine />}
      </section>
    </div>
  );
}

function ChooseALine(): ReactNode {
  return (
    <Empty icon={MousePointerClick} title="Choose a line">
      Click a line, or move to it with the arrow keys, to see the objects and fields that produce it.
    </Empty>
  );
}

function Sources({ name, number }: { name: string; number: number }): ReactNode {
  return (
    <Answer of={useViewQuery(LineQuery, { name, number })}>
      {({ state }) => {
        const { line } = state.bgp.node;
        if (!line?.text) return <ChooseALine />;
        return (
          <div className="flex flex-col gap-3">
            <h2 className="font-semibold">Line {line.number} comes from</h2>
            <p className="wrap-anywhere rounded-md bg-sunken px-3 py-2 font-mono text-xs">{line.text}</p>
            {line.note && <p className="text-muted">{line.note}</p>}
            <Origins origins={line.origins} />
          </div>
        );
      }}
    </Answer>
  );
}
