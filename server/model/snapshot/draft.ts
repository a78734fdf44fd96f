import { type InputProblem, unreadableInput } from '../../../common/errors.ts';
import { sameJson } from '../../../common/json.ts';
import {
  authoredPart,
  describeRef,
  type KubeObject,
  keyOf,
  keyOfRef,
  type ObjectRef,
  refOf,
} from '../../../common/object.ts';
import { Kind } from '../kube/kinds.ts';
import { namespaceFor, scopesFrom } from '../kube/scope.ts';
import { placeInNamespace, readManifests } from '../manifests/manifests.ts';
import { parseWithinHeap } from '../manifests/within-heap.ts';
import { locate, provenanceOf, withProvenance } from '../provenance.ts';
import { restoreSecrets } from '../secrets/secrets.ts';
import type { Snapshot } from './snapshot.ts';

/** Changes that have not been applied. No object is named twice. */
export interface Draft {
  readonly objects: readonly KubeObject[];
  readonly deletions: readonly ObjectRef[];
}

export const EMPTY_DRAFT: Draft = { objects: [], deletions: [] };

export interface DraftText {
  readonly files: readonly { readonly name: string; readonly text: string }[];
  readonly deletions?: readonly ObjectRef[] | undefined;
  /** For objects that name none; `default` if not given. */
  readonly namespace?: string | undefined;
}

/** Reads all of a draft or, with a `UserError` that lists every problem, none of it. */
export function readDraft(
  base: Snapshot,
  { files, deletions = [], namespace = 'default' }: DraftText,
  parse = parseWithinHeap,
): Draft {
  const manifests = files.map(({ name, text }) => readManifests(name, text, parse));
  const written = manifests.flatMap(({ objects }) => objects);
  const scopes = scopesFrom([...base.list(Kind.CustomResourceDefinition), ...written]);
  const draft = {
    objects: written
      .map((object) => placeInNamespace(object, scopes, namespace))
      .map((object) => withProvenance(restoreSecrets(object, base.find(refOf(object))), provenanceOf(object))),
    deletions: deletions.map((ref) => ({ ...ref, namespace: namespaceFor(ref, scopes, namespace) })),
  };
  const problems = [...manifests.flatMap((file) => file.problems), ...repeatedObjects(draft)];
  if (problems.length > 0) throw unreadableInput(problems);
  return draft;
}

export function isEmptyDraft({ objects, deletions }: Draft): boolean {
  return objects.length === 0 && deletions.length === 0;
}

export function layDraft(base: Snapshot, draft: Draft): Snapshot {
  if (isEmptyDraft(draft)) return base;
  const objects = draft.objects.map((object) => inheritServerFields(object, base.find(refOf(object))));
  return base.edit(objects, draft.deletions).asDraftOf(base);
}

/** A draft object is the live one edited, not a new one: it keeps its identity, age and status. */
export function inheritServerFields(object: KubeObject, live: KubeObject | undefined): KubeObject {
  if (!live) return object;
  const { uid, creationTimestamp, generation } = live.metadata;
  const inherited = Object.entries({ uid, creationTimestamp, generation }).filter(([, value]) => value !== undefined);
  const status = object.status ?? live.status;
  const metadata = { ...Object.fromEntries(inherited), ...object.metadata };
  return withProvenance({ ...object, metadata, ...(status !== undefined && { status }) }, provenanceOf(object));
}

/** Whether the draft creates this object, or changes what was written in it. */
export function isChangedByDraft(snapshot: Snapshot, object: KubeObject): boolean {
  const before = snapshot.findBeforeDraft(refOf(object));
  return before !== object && !(before && sameJson(authoredPart(before), authoredPart(object)));
}

function repeatedObjects({ objects, deletions }: Draft): InputProblem[] {
  const deleted = new Set(deletions.map(keyOfRef));
  const seen = new Map<string, KubeObject>();
  return objects.flatMap((object) => {
    const key = keyOf(object);
    const first = seen.get(key);
    seen.set(key, first ?? object);
    if (!first && !deleted.has(key)) return [];
    const name = describeRef(refOf(object));
    const other = first && locate({ object: first, path: [] });
    const message = other
      ? `${name} is defined twice: here and at ${other.file}:${other.line}.`
      : `${name} is both defined and deleted.`;
    return [{ message, location: locate({ object, path: [] }) }];
  });
}
