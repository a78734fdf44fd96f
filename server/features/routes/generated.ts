import { perObject, uniqueBy } from '../../model/collections.ts';
import { sameJson } from '../../model/digest.ts';
import { type Draft, layDraft } from '../../model/draft.ts';
import { Kind } from '../../model/kinds.ts';
import { authoredPart, type KubeObject, keyOf, refOf } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { OWNER_KINDS, obstaclesOf, reconcile } from './knative/controllers.ts';
import { descendantsOf, isPredicted } from './knative/ownership.ts';

/** A Snapshot after each step of the chain, starting with its designs compiled. */
const stepsOf = perObject((snapshot: Snapshot): readonly Snapshot[] => {
  const base = snapshot.beforeDraft();
  const baseSteps = base === snapshot ? undefined : stepsOf(base);
  let current = snapshot;
  const steps = [current];
  for (const [index, kind] of OWNER_KINDS.entries()) {
    current = reconcile(kind, current, baseSteps?.[index] ?? current);
    steps.push(current);
  }
  const finalBase = baseSteps?.at(-1);
  return finalBase ? [...steps.slice(0, -1), current.asDraftOf(finalBase)] : steps;
});

/** The Snapshot that every feature reads: designs compiled, and what Knative's controllers would generate in place. */
export function withGenerated(snapshot: Snapshot): Snapshot {
  return stepsOf(snapshot).at(-1) ?? snapshot;
}

export function expandDesigns(_base: Snapshot, draft: Draft): Draft {
  return draft;
}

/** Every object generated from the draft, down the whole chain. */
export function previewDraft(base: Snapshot, draft: Draft): KubeObject[] {
  const state = withGenerated(layDraft(base, expandDesigns(base, draft)));
  const chains = draft.objects.flatMap((written) => {
    const owner = state.find(refOf(written));
    return owner && obstaclesOf(state, owner).length === 0 ? descendantsOf(state, owner) : [];
  });
  const changed = [Kind.KnativeIngress, Kind.IstioGateway, Kind.VirtualService]
    .flatMap((kind) => state.list(kind))
    .filter((object) => isPredicted(object) && !sameJson(object.spec, state.findBeforeDraft(refOf(object))?.spec));
  const written = new Set(draft.objects.map(keyOf));
  return uniqueBy([...chains, ...changed], keyOf)
    .filter((object) => object.kind !== 'Route' && !written.has(keyOf(object)))
    .map(authoredPart);
}
