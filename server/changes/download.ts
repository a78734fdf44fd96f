import { UserError } from '../../common/errors.ts';
import { authoredPart, describeObject, describeRef, type KubeObject } from '../../common/object.ts';
import { toYaml } from '../../common/yaml/read.ts';
import { readManifests } from '../model/manifests/manifests.ts';
import { maskedFile } from '../model/manifests/masked-file.ts';
import { fileStemFor, textOfNew } from '../model/manifests/new-file.ts';
import { provenanceOf, withProvenance } from '../model/provenance.ts';
import { maskSecrets } from '../model/secrets/secrets.ts';
import type { FileTexts } from '../stores/store.ts';
import { type ObjectChange, unifiedDiff } from './change.ts';
import { inWritingOrder } from './order.ts';
import type { Plan } from './plan.ts';

export interface Download {
  readonly fileName: string;
  readonly text: string;
  /** What the file cannot do, and how to use it. */
  readonly notes: readonly string[];
}

/** git refuses a hunk with no context at all. */
const CONTEXT_LINES = [3, 1];

export async function downloadOf(plan: Plan, format: 'MANIFESTS' | 'PATCH'): Promise<Download> {
  return format === 'PATCH' ? patchOf(plan) : manifestsOf(plan);
}

/** The draft's objects, with designs compiled, in an order that `kubectl apply` can follow. */
function manifestsOf({ changes }: Plan): Download {
  const ordered = inWritingOrder(changes);
  const objects = ordered.flatMap(({ wanted }) => wanted ?? []);
  const deletions = deletionNotes(ordered);
  const text = commented(deletions.join('\n')) + objects.map(manifestText).join('---\n');
  return { fileName: 'signalbox-draft.yaml', text, notes: [...deletions, ...secretNotes(objects)] };
}

async function patchOf({ store, changes }: Plan): Promise<Download> {
  const fileName = 'signalbox-draft.patch';
  const ordered = inWritingOrder(changes).filter(({ action }) => action !== 'NONE');
  if (store.writer?.filesAfter) {
    const files = await store.writer.filesAfter(ordered.flatMap(({ write }) => write ?? []));
    return {
      fileName,
      text: files.map(patchWithoutSecrets).join(''),
      notes: [`Run git apply in ${store.identity.name}.`],
    };
  }
  const objects = ordered.flatMap(({ wanted }) => wanted ?? []);
  const patches = objects.map((object) => {
    const name = `${[object.metadata.namespace, fileStemFor(object)].filter(Boolean).join('/')}.yaml`;
    return unifiedDiff({ name, before: '', after: manifestText(object) });
  });
  const note = `Signalbox knows of no files to edit for ${store.identity.name}, so this patch adds a new file for each object.`;
  return { fileName, text: patches.join(''), notes: [note, ...deletionNotes(ordered), ...secretNotes(objects)] };
}

/** A masked patch would fail, or would store the mask. So a patch is given only if masking would not change it. */
function patchWithoutSecrets(file: FileTexts): string {
  const objects = [file.before, file.after].flatMap((text) => readManifests(file.name, text).objects);
  const masked = { ...file, before: maskedFile(file.before, objects), after: maskedFile(file.after, objects) };
  const withoutLineNumbers = (patch: string): string => patch.replace(/^@@.*/gm, '');
  for (const context of CONTEXT_LINES) {
    const patch = unifiedDiff(file, context);
    if (withoutLineNumbers(patch) === withoutLineNumbers(unifiedDiff(masked, context))) return patch;
  }
  throw new UserError('REJECTED', `A patch of ${file.name} would show a secret. Download the manifests instead.`);
}

/** Applying a mask would set it as the password, so an object with secrets is commented out. */
function manifestText(object: KubeObject): string {
  const authored = authoredPart(object);
  const masked = maskSecrets(authored);
  if (masked !== authored)
    return commented(`Fill in the hidden values, then remove the comment signs.\n${toYaml(masked)}`);
  // The author's text can hold more than the object does, in comments and anchors.
  const text = textOfNew(withProvenance(authored, provenanceOf(object)));
  return maskedFile(text, []) === text ? text : toYaml(authored);
}

function secretNotes(objects: readonly KubeObject[]): string[] {
  const withSecrets = objects.map(authoredPart).filter((object) => maskSecrets(object) !== object);
  return withSecrets.map((object) => `${describeObject(object)} is commented out until you fill in its secrets.`);
}

function deletionNotes(changes: readonly ObjectChange[]): string[] {
  const deleted = changes.filter(({ action }) => action === 'DELETE');
  return deleted.map(({ object }) => `The draft also deletes ${describeRef(object)}, which this file cannot express.`);
}

function commented(text: string): string {
  return text && `${text.trimEnd().replace(/^/gm, '# ')}\n`;
}
