import { posix } from 'node:path';
import type { InputProblem } from '../../../common/errors.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, groupOf, type KubeObject, keyOf } from '../../../common/object.ts';
import { hasStandInName } from '../../model/kube/generate-name.ts';
import type { OtherDefinition } from '../../model/manifests/unread.ts';
import { locate } from '../../model/provenance.ts';
import type { SourceFile } from './source-file.ts';
import type { Tree } from './tree.ts';

export interface Definition {
  readonly object: KubeObject;
  readonly file: SourceFile;
}

const ENVIRONMENT =
  /^(prod(uction)?|prd|stag(e|ing)|stg|dev(elopment)?|test(ing)?|qa|uat|preprod|sandbox|live|local|demo)\d*$/;
const FOLDER_OF_ALTERNATIVES =
  /(^|\/)(overlays?|clusters?|envs?|environments?|stages|regions|sites|examples?|samples)\//;
const GITOPS_GROUP = /^argoproj\.io$|\.toolkit\.fluxcd\.io$/;

export function allButLast(places: readonly Definition[]): OtherDefinition[] {
  const usedFile = places.at(-1)?.file.name ?? '';
  return places.slice(0, -1).map(({ object, file }) => ({ object, file: file.name, key: keyOf(object), usedFile }));
}

export function repetitions([first, ...others]: readonly Definition[]): InputProblem[] {
  return first ? others.map((other) => repetition(first, other)) : [];
}

/** Of the objects that are defined more than once, those whose definitions differ and would be applied together. */
export function mistakenRepetitions(
  repeated: readonly (readonly Definition[])[],
  tree: Pick<Tree, 'manifests' | 'unread'>,
): InputProblem[] {
  if (repeated.length === 0) return [];
  const areApart = apartIn(tree);
  const named = repeated.filter((places) => !places.some(({ object }) => hasStandInName(object)));
  return named.flatMap((places) =>
    places.flatMap((place, index) => {
      const isRival = ({ file, object }: Definition): boolean =>
        !areApart(file.name, place.file.name) && !sameJson(object, place.object);
      const rival = places.slice(0, index).find(isRival);
      return rival ? repetition(rival, place) : [];
    }),
  );
}

function repetition(first: Definition, { object }: Definition): InputProblem {
  const other = locate({ object: first.object, path: [] });
  const message = `${describeObject(object)} is defined twice: here and at ${other?.file}:${other?.line}.`;
  return { message, location: locate({ object, path: [] }) };
}

/** Tells whether something shows that two files are deployed apart from each other. */
function apartIn({ manifests, unread }: Pick<Tree, 'manifests' | 'unread'>): (a: string, b: string) => boolean {
  // A repository with kustomizations, charts or a GitOps controller is deployed folder by folder.
  const isDeployedByFolder =
    unread.some(({ why }) => why === 'KUSTOMIZATION' || why === 'CHART' || why === 'PROGRAM') ||
    manifests.some(({ objects }) => objects.some(({ apiVersion }) => GITOPS_GROUP.test(groupOf(apiVersion))));
  return (a, b) => {
    if (a === b) return false;
    if (environmentsIn(a) !== environmentsIn(b)) return true;
    if (posix.dirname(a) === posix.dirname(b)) return false;
    return isDeployedByFolder || FOLDER_OF_ALTERNATIVES.test(a) || FOLDER_OF_ALTERNATIVES.test(b);
  };
}

function environmentsIn(file: string): string {
  const words = file.toLowerCase().split(/[^a-z\d]+/);
  return words.filter((word) => ENVIRONMENT.test(word)).join(' ');
}
