import { formatPath, withValueAt } from '../../../common/field.ts';
import { type KubeObject, keyOf, kindLabel, refOf } from '../../../common/object.ts';
import { toYaml } from '../../../common/yaml/read.ts';
import { editorSchemaOf, findKind, requireKind } from '../../answers/core/kinds.ts';
import { manifestOf, storedContents, writtenText } from '../../answers/core/manifest-text.ts';
import { namespacesOf, searchObjects } from '../../answers/core/search.ts';
import { versionOf } from '../../answers/core/versions.ts';
import { pageOf } from '../../answers/paging.ts';
import { refFrom } from '../../changes/input.ts';
import { openView } from '../../changes/view.ts';
import { conditionsOf } from '../../model/kube/conditions.ts';
import { asWritten, authoredOrigin, locate, provenanceOf } from '../../model/provenance.ts';
import { maskSecrets } from '../../model/secrets/secrets.ts';
import { isTrimmed } from '../../model/snapshot/trimmed.ts';
import type { Resolvers } from '../graphql/generated.ts';
import { answeredView, answeringFor } from './answered-view.ts';

export const objectResolvers: Resolvers = {
  Query: {
    state: async (_, { view }, context, info) => answeringFor(context, info, await openView(context, view ?? {})),
  },
  State: {
    object: ({ snapshot }, { ref }) => {
      const object = snapshot.find(refFrom(ref));
      return object && asWritten(object);
    },
    objects: ({ snapshot }, { kind, namespace, ...page }) =>
      pageOf(snapshot.list(requireKind(snapshot, kind), namespace ?? undefined), page),
    search: ({ snapshot }, { text, ...page }) => pageOf(searchObjects(snapshot, text), page),
    namespaces: ({ snapshot }) => namespacesOf(snapshot),
    namespacePage: ({ snapshot }, page) => pageOf(namespacesOf(snapshot), page),
    coverage: ({ snapshot }, { kind, namespace }) =>
      snapshot.coverage(findKind(snapshot, kind) ?? kind, namespace ?? undefined),
    problems: ({ snapshot }) => snapshot.problems(),
    problemPage: ({ snapshot }, page) => pageOf(snapshot.problems(), page),
    jsonSchema: ({ snapshot }, type) => editorSchemaOf(snapshot, type),
    stored: (state, { refs }) => storedContents(state, refs.map(refFrom)),
    drafted: ({ draft }) =>
      draft.objects.flatMap((object) => {
        const provenance = provenanceOf(object);
        if (provenance?.type !== 'text') return [];
        const { file, offset } = provenance.document;
        return { ref: refOf(object), file, offset, path: formatPath(provenance.path) };
      }),
    versions: ({ base }, { refs }) => refs.map((ref) => versionOf(base, refFrom(ref))),
  },
  ObjectRef: { kindLabel },
  KubeObject: {
    ref: refOf,
    labels: (object) => maskSecrets(object).metadata.labels ?? {},
    createdAt: ({ metadata }) => metadata.creationTimestamp,
    conditions: conditionsOf,
    isTrimmed,
    json: shownObject,
    yaml: (object) => toYaml(shownObject(object)),
    manifest: manifestOf,
    written: writtenText,
    replaces: (object, _, context, info) => {
      const view = answeredView(context, info);
      if (!view) return null;
      const present = view.draft.objects.find((it) => keyOf(it) === keyOf(object)) ?? view.base.find(refOf(object));
      return present ? manifestOf(present) : '';
    },
    location: (object) => locate({ object, path: [] }),
    generatedFrom: (object) => {
      const provenance = provenanceOf(object);
      return provenance?.type === 'generated' ? refOf(provenance.from) : null;
    },
  },
  Gap: { path: ({ path }) => path && formatPath(path) },
  Origin: {
    object: (origin) => refOf(authoredOrigin(origin).object),
    path: (origin) => formatPath(authoredOrigin(origin).path),
    location: locate,
  },
};

function shownObject(object: KubeObject): KubeObject {
  return withValueAt(maskSecrets(object), ['metadata', 'managedFields'], undefined);
}
