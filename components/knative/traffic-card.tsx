import { Plus, X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import type { KnativeTrafficFieldsFragment } from '@/client/generated/graphql';
import { Button, IconButton } from '@/components/ui/button';
import { type Choice, Input, Select } from '@/components/ui/fields';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { type Column, Table } from '@/components/ui/table';
import { type TrafficRow, totalOf, withPercent } from './traffic-rows';
import { useChange } from './use-change';

graphql(`
  fragment KnativeTrafficFields on KnativeService {
    object { ref { ...RefFields } }
    traffic { revisionName tag percent }
    revisions { name ready }
  }
`);

const TrafficChange = graphql(`
  query KnativeTrafficChange($view: ViewInput!, $namespace: String!, $name: String!, $targets: [KnativeTargetInput!]!) {
    state(view: $view) {
      knativeService(namespace: $namespace, name: $name) { change: withTraffic(targets: $targets) { ...FixFields } }
    }
  }
`);

interface Props {
  readonly service: KnativeTrafficFieldsFragment;
  /** False while `service` is still that of an earlier draft. */
  readonly isCurrent: boolean;
}

export function TrafficCard({ service, isCurrent }: Props): ReactNode {
  const [edited, setEdited] = useState<readonly TrafficRow[]>();
  // Shown until the Service has caught up with the draft, or the next edit would start from the old split.
  const [added, setAdded] = useState<readonly TrafficRow[]>();
  if (added && isCurrent) setAdded(undefined);
  const { add, isAdding, refusal } = useChange(TrafficChange);
  const rows =
    edited ??
    added ??
    service.traffic.map(({ revisionName, tag, percent }) => ({
      revisionName: revisionName ?? '',
      tag: tag ?? '',
      percent,
    }));
  const total = totalOf(rows);
  const choices = revisionChoices(service, rows);
  const change = (index: number, changes: Partial<TrafficRow>): void =>
    setEdited(rows.map((row, position) => (position === index ? { ...row, ...changes } : row)));
  const addRow = (): void => {
    const unused = choices.find(({ value }) => rows.every(({ revisionName }) => revisionName !== value));
    setEdited([...rows, { revisionName: unused?.value ?? '', tag: '', percent: 0 }]);
  };
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const { namespace, name } = service.object.ref;
    if (!(await add({ namespace: namespace ?? '', name, targets: rows }))) return;
    setAdded(rows);
    setEdited((present) => (present === rows ? undefined : present));
  };

  const columns: Column<TrafficRow>[] = [
    {
      title: 'Revision',
      cell: ({ revisionName }, index) => (
        <Select
          aria-label={`Revision of target ${index + 1}`}
          className="w-full"
          value={revisionName}
          onChange={(value) => change(index, { revisionName: value })}
          choices={choices}
        />
      ),
    },
    {
      title: 'Tag',
      className: 'w-36',
      cell: ({ tag }, index) => (
        <Input
          aria-label={`Tag of target ${index + 1}`}
          className="w-full"
          placeholder="none"
          value={tag}
          onChange={(value) => change(index, { tag: value.trim() })}
        />
      ),
    },
    {
      title: 'Percent',
      className: 'w-24',
      cell: ({ percent }, index) => (
        <Input
          aria-label={`Percent of target ${index + 1}`}
          aria-invalid={total !== 100}
          className="w-full text-right tabular-nums"
          type="number"
          min={0}
          max={100}
          value={String(percent)}
          onChange={(value) => setEdited(withPercent(rows, index, Number(value)))}
        />
      ),
    },
    {
      title: 'Remove',
      untitled: true,
      className: 'w-10 align-middle',
      cell: (_, index) => (
        <IconButton
          label={`Remove target ${index + 1}`}
          icon={X}
          disabled={rows.length === 1}
          onClick={() => setEdited(rows.toSpliced(index, 1))}
        />
      ),
    },
  ];
  return (
    <Card flush title="Traffic" description="A tag gives a Revision a host of its own, even at 0%.">
      <form onSubmit={submit}>
        <Table label="Traffic targets" columns={columns} rows={rows} keyOf={(_, index) => index} />
        <div className="flex flex-col gap-2 border-t px-4 py-3">
          {edited && refusal && <Notice tone="error">{refusal}</Notice>}
          <div className="flex items-center gap-2">
            <Button icon={Plus} onClick={addRow}>
              Add target
            </Button>
            <span role="status" className="grow text-right text-error">
              {total !== 100 && `Adds up to ${total}%`}
            </span>
            {edited && (
              <Button variant="quiet" onClick={() => setEdited(undefined)}>
                Reset
              </Button>
            )}
            <Button type="submit" disabled={!edited || total !== 100 || isAdding}>
              Add split to draft
            </Button>
          </div>
        </div>
      </form>
    </Card>
  );
}

function revisionChoices({ revisions }: KnativeTrafficFieldsFragment, rows: readonly TrafficRow[]): Choice[] {
  const known = revisions.map(({ name, ready }) => ({
    value: name,
    label: ready === false ? `${name} (not ready)` : name,
  }));
  const named = new Set(rows.map(({ revisionName }) => revisionName));
  const unknown = [...named].filter((name) => name && known.every(({ value }) => value !== name));
  return [
    ...known,
    ...unknown.map((name) => ({ value: name, label: name })),
    { value: '', label: 'Latest ready Revision' },
  ];
}
