import { uniqueBy } from '../../common/collections.ts';
import { sameJson } from '../../common/json.ts';
import { authoredPart, type KubeObject, keyOf, kindIdOf, refOf } from '../../common/object.ts';
import { designBehind, objectOfDesign } from '../features/designs/open.ts';
import { checkCompiles } from '../features/designs/problem-findings.ts';
import { GENERATED_KINDS } from '../features/index.ts';
import { generationOf, obstaclesOf } from '../features/knative/controllers.ts';
import type { Obstacle } from '../features/knative/generation.ts';
import { descendantsOf } from '../features/knative/ownership.ts';
import type { Finding } from '../model/findings.ts';
import { Kind } from '../model/kube/kinds.ts';
import { isGenerated, provenanceOf, withProvenance } from '../model/provenance.ts';
import { maskSecrets } from '../model/secrets/secrets.ts';
import type { Draft } from '../model/snapshot/draft.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';

export interface Preview {
  /** Each before those that are generated from it. They are masked, as MetalLB copies passwords into its own. */
  readonly objects: readonly KubeObject[];
  /** Why an object of the draft generates nothing, or less than it should. */
  readonly obstacles: readonly (Obstacle & { readonly owner: KubeObject })[];
  readonly assumptions: readonly string[];
  /** Why a design of the draft does not compile. */
  readonly findings: readonly Finding[];
}

/**
 * Every object generated from the draft, by us or by the controllers, down the whole chain.
 * `state` has the draft laid over it and generated objects in place; `draft` is as the user wrote it.
 */
export function previewOf(state: Snapshot, draft: Draft): Preview {
  const owners = draft.objects.flatMap((written) => {
    const isDesign = kindIdOf(written) === Kind.RouteDesign;
    const owner = isDesign ? objectOfDesign(state, refOf(written)) : state.find(refOf(written));
    return owner && (!isDesign || designBehind(owner)) ? [owner] : [];
  });
  // Below a controller that is stuck there may be live objects, but they are not what this draft generates.
  const chainOf = (owner: KubeObject): KubeObject[] =>
    descendantsOf(state, owner).filter((child) => isGenerated(child) || obstaclesOf(state, owner).length === 0);
  const chains = owners.flatMap((owner) => [owner, ...chainOf(owner)]);
  const changed = GENERATED_KINDS.flatMap((kind) => state.list(kind)).filter(
    (object) => isGenerated(object) && !sameJson(object.spec, state.findBeforeDraft(refOf(object))?.spec),
  );
  const all = uniqueBy([...chains, ...changed], keyOf);
  const written = new Set(draft.objects.map(keyOf));
  return {
    // A Service's Route only repeats its traffic.
    objects: all
      .filter((object) => kindIdOf(object) !== Kind.KnativeRoute && !written.has(keyOf(object)))
      .map((object) => withProvenance(maskSecrets(authoredPart(object)), provenanceOf(object))),
    obstacles: owners.flatMap((owner) => obstaclesOf(state, owner).map((obstacle) => ({ ...obstacle, owner }))),
    assumptions: [...new Set(all.flatMap((object) => generationOf(state, object).assumptions))],
    findings: state
      .list(Kind.RouteDesign)
      .flatMap((design) => (written.has(keyOf(design)) ? checkCompiles(state, design) : [])),
  };
}
