// Where and how a deleted object stood in its file, so that undoing can put it back.
import { z } from 'zod';
import type { KubeObject } from '../../common/object.ts';

/** A part of the history's stored format. */
export const fileLayoutSchema = z.object({
  file: z.string(),
  encoding: z.object({ charset: z.enum(['utf-8', 'utf-16le', 'utf-16be']), hasBom: z.boolean() }),
  mode: z.number(),
  /** The keys of the objects after it, the nearest first. Offsets and indexes shift when others are deleted too. */
  followers: z.array(z.string()).optional(),
  omitsNamespace: z.boolean().optional(),
  /** `text` runs from the line break before the item's comments to its end. In brackets there is none to keep. */
  listItem: z.object({ listOffset: z.number(), index: z.number(), text: z.string().optional() }).optional(),
});

export type FileLayout = z.infer<typeof fileLayoutSchema>;

const layouts = new WeakMap<KubeObject, FileLayout>();

export function withLayout(object: KubeObject, layout: FileLayout | undefined): KubeObject {
  if (layout) layouts.set(object, layout);
  return object;
}

/** Set on an object that an undo brings back. */
export function layoutOf(object: KubeObject): FileLayout | undefined {
  return layouts.get(object);
}
