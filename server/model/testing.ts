import { layDraft, readDraft } from './snapshot/draft.ts';
import { Snapshot } from './snapshot/snapshot.ts';

export const objectsOf = (yaml: string) => draftOf(yaml).objects;

export const draftOf = (yaml: string, base = Snapshot.empty) =>
  readDraft(base, { files: [{ name: 'test.yaml', text: yaml }] });

export const snapshotOf = (...documents: string[]) => Snapshot.of(objectsOf(documents.join('\n---\n')));

export const withDraft = (base: Snapshot, ...documents: string[]) =>
  layDraft(base, draftOf(documents.join('\n---\n'), base));

/** How many cases a long property test draws. `npm run test:slow` draws more, by `PROPERTY_SCALE`. */
export const runs = (count: number) => count * Number(process.env.PROPERTY_SCALE ?? 1);
