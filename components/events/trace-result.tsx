import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { EventTraceFieldsFragment, EventVerdict } from '@/client/generated/graphql';
import { keyOfRef } from '@/common/object';
import { Badge } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import { Notice } from '@/components/ui/states';
import { Code, Sentence } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { Destination } from './parts';
import { RelayLink } from './relay-table';

graphql(`
  fragment EventTraceFields on EventTrace {
    label attributes summary notes
    hops {
      hub { ...RefFields }
      steps {
        verdict reasons loops
        relay { object { ref { ...RefFields } } subscriber { ...EventDestinationFields } reply { ...EventDestinationFields } }
      }
    }
  }
`);

type Hop = EventTraceFieldsFragment['hops'][number];

/** In the order in which they are listed. */
const VERDICTS: Readonly<Record<EventVerdict, readonly [string, Tone]>> = {
  PASS: ['Passes', 'ok'],
  UNKNOWN: ['Unknown', 'warning'],
  FAIL: ['Filtered out', 'neutral'],
};

export function TraceResult({ trace, isOpen }: { trace: EventTraceFieldsFragment; isOpen: boolean }): ReactNode {
  return (
    <details open={isOpen} className="px-4 py-3">
      <summary className="wrap-anywhere">
        <span className="mr-2 font-mono text-muted text-xs">{trace.label}</span>
        <span className="font-medium">{trace.summary}</span>
      </summary>
      <div className="mt-2 flex flex-col gap-3">
        <p className="flex flex-wrap gap-1">
          {Object.entries(trace.attributes as object).map(([name, value]) => (
            <Code key={name}>{`${name}: ${value}`}</Code>
          ))}
        </p>
        {trace.notes.map((note) => (
          <Notice key={note} tone="warning">
            <Sentence>{note}</Sentence>
          </Notice>
        ))}
        {trace.hops.map((hop) => (
          <HopSteps key={keyOfRef(hop.hub)} hop={hop} />
        ))}
      </div>
    </details>
  );
}

function HopSteps({ hop: { hub, steps } }: { hop: Hop }): ReactNode {
  const sorted = Object.keys(VERDICTS).flatMap((verdict) => steps.filter((step) => step.verdict === verdict));
  return (
    <div className="rounded-lg border">
      <p className="rounded-t-lg border-b bg-canvas px-3 py-1.5">
        <ObjectLink object={hub} />
      </p>
      {steps.length === 0 && <p className="px-3 py-2 text-muted">Nothing here subscribes to it.</p>}
      <ul className="divide-y">
        {sorted.map(({ relay, verdict, reasons, loops }) => (
          <li key={keyOfRef(relay.object.ref)} aria-label={relay.object.ref.name} className="flex gap-3 px-3 py-2">
            <span className="w-20 shrink-0">
              <Badge tone={VERDICTS[verdict][1]}>{VERDICTS[verdict][0]}</Badge>
            </span>
            <div className="min-w-0">
              <p className="flex flex-wrap items-baseline gap-x-2">
                <RelayLink relay={relay.object.ref} />
                <span className="text-muted">to</span>
                <Destination to={relay.subscriber} />
                {loops && <Badge tone="warning">Loop</Badge>}
                {relay.reply && (
                  <span className="text-muted">
                    replies to <Destination to={relay.reply} />
                  </span>
                )}
              </p>
              {[...new Set(reasons)].map((reason) => (
                <p key={reason} className="wrap-anywhere text-muted">
                  <Sentence>{reason}</Sentence>
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
