import { describeRef } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import type { ChangeRecord } from '../../changes/history/record.ts';
import type { Progress } from '../../changes/progress.ts';
import { diffLines, type Line, styled, table } from '../lines.ts';

const STANDING_WORDS = {
  WRITTEN: 'is written',
  NOT_WRITTEN: 'is as it was before',
  EDITED_SINCE: 'has been changed since',
};
const READINESS_WORDS = { READY: 'is ready', STORED: 'is written', WAITING: 'is not ready yet', FAILING: 'is failing' };

export function historyLines(records: readonly ChangeRecord[]): Line[] {
  if (records.length === 0) return ['No change has been applied here.'];
  const rows = records.map((record) => [
    record.id,
    record.startedAt.replace(/\.\d+/, ''),
    record.state,
    record.author,
    listed(
      record.steps.map(({ object }) => describeRef(object)),
      'and',
      2,
    ),
    purposeOf(record).replace(/\s+/g, ' '),
  ]);
  return table(['id', 'when', 'state', 'author', 'objects', 'reason'], rows);
}

export function recordLines(record: ChangeRecord, progress: readonly Progress[]): Line[] {
  const { id, state, author, startedAt, failure, effects, steps } = record;
  return [
    styled('bold', `Change ${id}, ${state}`),
    `By ${author} at ${startedAt}. ${purposeOf(record)}`.trimEnd(),
    ...(failure ? [styled('red', failure)] : []),
    ...[...effects, { title: 'Now', sentences: progress.map(progressLine) }].flatMap(({ title, sentences }) => [
      '',
      styled('bold', title),
      ...sentences.map((sentence) => `  ${sentence}`),
    ]),
    ...steps.flatMap(({ action, object, diff }) => [
      '',
      styled('bold', `${action} ${describeRef(object)}`),
      ...diffLines(diff),
    ]),
  ];
}

export function progressLine({ object, action, standing, readiness, message }: Progress): string {
  if (action === 'DELETE' && readiness === 'STORED') return `${describeRef(object)} is deleted.`;
  const words = readiness ? READINESS_WORDS[readiness] : STANDING_WORDS[standing];
  return `${describeRef(object)} ${words}.${message ? ` ${message}` : ''}`;
}

function purposeOf({ reason, undoes, finishes }: ChangeRecord): string {
  return [undoes && `Undoes ${undoes}.`, finishes && `Finishes ${finishes}.`, reason].filter(Boolean).join(' ');
}
