import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { DeliveryStatus, TraceFieldsFragment } from '@/client/generated/graphql';
import { GapPlace, Remedy } from '@/components/gaps/gap-list';
import { ConnectionCure } from '@/components/reach/connection-cure';
import { Badge } from '@/components/ui/badge';
import { FoldedList } from '@/components/ui/folded-list';
import { ObjectLink, OriginLink } from '@/components/ui/object-link';
import { Sentence } from '@/components/ui/text';
import { Cures } from './cures';
import { headlineOf } from './headline';

const CAVEATS_SHOWN = 3;

const BORDERS: Readonly<Record<DeliveryStatus, string>> = {
  REACHES: 'border-ok',
  CONDITIONAL: 'border-accent',
  UNKNOWN: 'border-warning',
  BLOCKED: 'border-error',
};

interface Props {
  readonly trace: TraceFieldsFragment;
  /** Only for a trace of the view that the pages show, since a fix is worked out from that. */
  readonly offersFixes?: boolean;
}

/** The outcome in one line, then what could change it and what stands in the request's way. */
export function TraceSummary({ trace, offersFixes }: Props): ReactNode {
  const { tone, label, text } = headlineOf(trace);
  const reason = ownReason(trace);
  return (
    <div role="status" aria-label="Outcome" className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Badge tone={tone}>{label}</Badge>
        {text && (
          <span className="wrap-anywhere font-semibold">
            <Sentence>{text}</Sentence>
          </span>
        )}
      </div>
      {reason && (
        <p className="wrap-anywhere">
          <Sentence>{reason}</Sentence>
        </p>
      )}
      <Obstacles trace={trace} offersFixes={offersFixes} />
      <Provisos trace={trace} />
    </div>
  );
}

/** The server's reason repeats those of the provisos, which are listed with their objects instead. */
function ownReason({ reason, unless, endings }: TraceFieldsFragment): string {
  if (!reason || endings.length > 1) return '';
  return unless.reduce((rest, proviso) => rest.replace(proviso.reason, ''), reason).trim();
}

function Obstacles({ trace: { delivery }, offersFixes }: Props): ReactNode {
  const items = (delivery?.reasons ?? []).map((reason) => {
    const { status, message, object, origin, httpStatus } = reason;
    return (
      <Caveat key={message} status={status} text={httpStatus ? `${message} The caller gets ${httpStatus}.` : message}>
        <div className="flex text-xs">{origin ? <OriginLink origin={origin} /> : <ObjectLink object={object} />}</div>
        {offersFixes && status === 'BLOCKED' && <Cures reason={reason} />}
        {offersFixes && reason.connection && <ConnectionCure connection={reason.connection} />}
      </Caveat>
    );
  });
  return <Caveats items={items} />;
}

function Provisos({ trace: { unless } }: { trace: TraceFieldsFragment }): ReactNode {
  const items = unless.map((gap, index) => (
    <Caveat key={gap.reason} status="UNKNOWN" text={gap.reason}>
      <GapPlace gap={gap} />
      {gap.remedy && unless.findIndex(({ remedy }) => remedy === gap.remedy) === index && <Remedy>{gap.remedy}</Remedy>}
    </Caveat>
  ));
  return <Caveats items={items} />;
}

function Caveats({ items }: { items: readonly ReactNode[] }): ReactNode {
  return items.length > 0 && <FoldedList items={items} limit={CAVEATS_SHOWN} className="flex flex-col gap-2" />;
}

function Caveat({ status, text, children }: { status: DeliveryStatus; text: string; children: ReactNode }): ReactNode {
  return (
    <li className={clsx('flex flex-col gap-0.5 border-l-2 pl-2.5', BORDERS[status])}>
      <p className="wrap-anywhere">
        <Sentence>{text}</Sentence>
      </p>
      {children}
    </li>
  );
}
