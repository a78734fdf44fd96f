import { z } from 'zod';
import { isRecord, type KubeObject } from '../../../common/object.ts';
import { fileLayoutSchema } from '../../stores/file-layout.ts';

const kubeObject = z.custom<KubeObject>((value) => isRecord(value) && isRecord(value.metadata));

const stepSchema = z.object({
  action: z.enum(['CREATE', 'UPDATE', 'DELETE']),
  object: z.object({ apiVersion: z.string(), kind: z.string(), namespace: z.string().optional(), name: z.string() }),
  /** With secrets masked. The three objects below hold them, and stay on the server. */
  diff: z.string(),
  file: z.string().optional(),
  before: kubeObject.optional(),
  wanted: kubeObject.optional(),
  /** What the dry run promised, until `isConfirmed`; then what was stored. */
  after: kubeObject.optional(),
  isConfirmed: z.boolean(),
  /** How `wanted` was to be written. */
  isVerbatim: z.boolean().optional(),
  layout: fileLayoutSchema.optional(),
  /** The document that `before` was read from, so that undoing brings back its comments and its place. */
  source: z.object({ file: z.string(), text: z.string(), offset: z.number(), line: z.number() }).optional(),
});

/** APPLYING is written before the first write, so it is also what a crash leaves behind. */
export const changeStateSchema = z.enum([
  'APPLYING',
  'APPLIED',
  'ROLLED_BACK',
  'UNFINISHED',
  'FINISHED_LATER',
  'UNDONE',
  'DISMISSED',
]);

/** The stored format. A change to it that older readers would misread needs a new `version`. */
const recordSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  state: changeStateSchema,
  author: z.string(),
  reason: z.string().optional(),
  startedAt: z.string(),
  updatedAt: z.string(),
  runner: z.object({ host: z.string(), pid: z.number() }),
  failure: z.string().optional(),
  undoes: z.string().optional(),
  finishes: z.string().optional(),
  /** The later change that undid or finished this one. */
  settledBy: z.string().optional(),
  effects: z.array(z.object({ title: z.string(), sentences: z.array(z.string()) })),
  /** In the order of writing. */
  steps: z.array(stepSchema),
});

export type Step = Readonly<z.infer<typeof stepSchema>>;
export type ChangeRecord = Readonly<z.infer<typeof recordSchema>>;
export type EffectSummary = ChangeRecord['effects'][number];

/** Nothing for a damaged record, or one that a later Signalbox wrote. */
export function parseRecord(text: string): ChangeRecord | undefined {
  try {
    return recordSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
