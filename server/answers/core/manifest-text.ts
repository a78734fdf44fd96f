import { perObject } from '../../../common/collections.ts';
import { withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { authoredPart, type KubeObject, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { withoutMarkers } from '../../../common/yaml/documents.ts';
import { toYaml, yamlValueOf } from '../../../common/yaml/read.ts';
import { afterWrites, type State } from '../../changes/state.ts';
import { namesakesOf, openDesign, openRef } from '../../features/designs/open.ts';
import { targetOf } from '../../features/designs/targets/targets.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { namespaceFor, scopesFrom } from '../../model/kube/scope.ts';
import { maskedFile } from '../../model/manifests/masked-file.ts';
import { provenanceOf } from '../../model/provenance.ts';
import { maskSecrets } from '../../model/secrets/secrets.ts';
import { isComplete } from '../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { isTrimmed } from '../../model/snapshot/trimmed.ts';
import { versionOf } from './versions.ts';

export const manifestOf = perObject((object: KubeObject): string => toYaml(maskSecrets(authoredPart(object))));

/** The object's own document, if editing that is the same as editing its manifest. A dump with a status is not. */
export function writtenText(object: KubeObject): { text: string; line: number } | undefined {
  const provenance = provenanceOf(object);
  if (provenance?.type !== 'text' || provenance.path.length > 0) return undefined;
  const { document } = provenance;
  const { text, line } = withoutMarkers({ ...document, text: maskedFile(document.text, [object]) });
  const value = yamlValueOf(text) as KubeObject | undefined;
  const placed = value && withValueAt(value, ['metadata', 'namespace'], object.metadata.namespace);
  return sameJson(placed, maskSecrets(authoredPart(object))) ? { text, line } : undefined;
}

export interface StoredContent {
  readonly version: string;
  readonly isKnown: boolean;
  readonly manifests: readonly string[];
}

export function storedContents({ base, draft }: State, refs: readonly ObjectRef[]): StoredContent[] {
  const scopes = scopesFrom(base.list(Kind.CustomResourceDefinition));
  // A design is an edit of its route object as the draft has it.
  const routes = { objects: draft.objects.filter(targetOf), deletions: [] };
  const beneathDesigns = refs.some((ref) => kindIdOf(ref) === Kind.RouteDesign) ? afterWrites(base, routes) : base;
  return refs.map((given) => {
    // As a draft's manifest that names no namespace is read.
    const ref = { ...given, namespace: namespaceFor(given, scopes, 'default') };
    const version = versionOf(base, ref);
    if (kindIdOf(ref) === Kind.RouteDesign)
      return { version, isKnown: true, manifests: designsNamed(beneathDesigns, ref).map(manifestOf) };
    const object = base.find(ref);
    const isKnown = object ? !isTrimmed(object) : isComplete(base.coverage(kindIdOf(ref), ref.namespace));
    return { version, isKnown, manifests: object && isKnown ? [manifestOf(object)] : [] };
  });
}

function designsNamed(snapshot: Snapshot, ref: ObjectRef): KubeObject[] {
  const opened = [openRef(snapshot, ref), ...namesakesOf(snapshot, ref).map((it) => openDesign(snapshot, it))];
  return opened.flatMap((it) => (it && 'design' in it ? [it.design] : []));
}
