import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { plainRef, type Ref, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { Labelled, Select } from '@/components/ui/fields';
import { Answer, Empty } from '@/components/ui/states';
import { PairsEditor } from './form/pairs-editor';
import { decodeStart, encodeStart } from './links';
import { TraceResult } from './trace-result';

const StartsQuery = graphql(`
  query EventTraceStarts($view: ViewInput!, $namespace: String) {
    state(view: $view) {
      eventSources(namespace: $namespace, first: 500) { items { object { ref { ...RefFields } } } }
      eventHubs(namespace: $namespace, first: 500) { items { ref { ...RefFields } } }
    }
  }
`);

const TraceQuery = graphql(`
  query EventTrace($view: ViewInput!, $from: ObjectRefInput!, $attributes: JSON) {
    state(view: $view) { eventTrace(from: $from, attributes: $attributes) { ...EventTraceFields } }
  }
`);

const USUAL_ATTRIBUTES = ['type', 'source', 'subject', 'datacontenttype', 'dataschema', 'id'];

export function Trace({ namespace }: { namespace: string }): ReactNode {
  const [chosen, setChosen] = useUrlState('from');
  const [event, setEvent] = useUrlState('event');
  const attributes = Object.fromEntries(new URLSearchParams(event));
  return (
    <Answer of={useViewQuery(StartsQuery, { namespace })}>
      {({ state }) => {
        const hubs = state.eventHubs.items.map(({ ref }) => ref);
        const sources = state.eventSources.items.map(({ object }) => object.ref);
        const from = decodeStart(chosen) ?? hubs[0] ?? sources[0];
        if (!from) return <Empty title="Nothing to trace">There are no sources, Brokers or channels.</Empty>;
        const isListed = [...hubs, ...sources].some((ref) => encodeStart(ref) === encodeStart(from));
        return (
          <div className="grid lg:grid-cols-[26rem_minmax(0,1fr)] lg:divide-x">
            <div className="flex flex-col gap-4 p-4">
              <Labelled label="Starts at">
                <Select value={encodeStart(from)} onChange={setChosen}>
                  {!isListed && <Option start={from} />}
                  <Group label="Brokers and channels" starts={hubs} />
                  <Group label="Sources" starts={sources} />
                </Select>
              </Labelled>
              <div className="flex flex-col gap-1">
                <span className="font-medium text-muted text-xs">Attributes</span>
                <PairsEditor
                  noun="attribute"
                  suggestions={USUAL_ATTRIBUTES}
                  value={attributes}
                  onChange={(next) => setEvent(new URLSearchParams(next).toString())}
                />
                <p className="text-muted text-xs">
                  A source fills in what it is known to send. From a Broker, the event has no optional attribute but
                  these.
                </p>
              </div>
            </div>
            <Results
              from={from}
              attributes={Object.fromEntries(Object.entries(attributes).filter(([, value]) => value))}
            />
          </div>
        );
      }}
    </Answer>
  );
}

function Results({ from, attributes }: { from: Ref; attributes: Record<string, string> }): ReactNode {
  const result = useViewQuery(TraceQuery, { from: plainRef(from), attributes });
  return (
    <div className={result.error ? 'p-4' : 'divide-y'}>
      <Answer of={result}>
        {({ state }) =>
          state.eventTrace.map((trace, index) => <TraceResult key={trace.label} trace={trace} isOpen={index === 0} />)
        }
      </Answer>
    </div>
  );
}

function Group({ label, starts }: { label: string; starts: readonly Ref[] }): ReactNode {
  if (starts.length === 0) return null;
  return (
    <optgroup label={label}>
      {starts.map((start) => (
        <Option key={encodeStart(start)} start={start} />
      ))}
    </optgroup>
  );
}

function Option({ start }: { start: Ref }): ReactNode {
  return <option value={encodeStart(start)}>{`${start.kind} ${refName(start)}`}</option>;
}
