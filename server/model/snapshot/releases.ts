import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, namespaceOf } from '../../../common/object.ts';
import { isOutputRendered, provenanceOf } from '../provenance.ts';
import { deriveSummary } from './derive.ts';
import { isChangedByDraft } from './draft.ts';
import type { Snapshot } from './snapshot.ts';

/** An object that has a controller install a chart, which we do not render. */
export interface Release {
  readonly object: KubeObject;
  /** Where its objects go, if it says so. */
  readonly namespace: string | undefined;
  /** What a chart is likely to name its objects after, the release's own name first. */
  readonly names: readonly string[];
  /** Its values, as far as they are written in it. */
  readonly values: readonly Field[];
  /** It takes further values from somewhere else. */
  readonly hasOtherValues: boolean;
  /** It deploys manifests of which nothing is known, and no chart. */
  readonly isOpaque?: boolean;
}

type Reader = (spec: Field) => Omit<Release, 'object'> | undefined;

const READERS: Readonly<Record<KindId, Reader>> = {
  'HelmRelease.helm.toolkit.fluxcd.io': (spec) => ({
    namespace: spec.at('targetNamespace').text() ?? spec.object.metadata.namespace,
    names: textsOf(
      spec.at('releaseName'),
      Field.of(spec.object, 'metadata', 'name'),
      spec.at('chart', 'spec', 'chart'),
      spec.at('values', 'fullnameOverride'),
      spec.at('values', 'nameOverride'),
    ),
    values: [spec.at('values'), spec.at('postRenderers')],
    hasOtherValues: spec.at('valuesFrom').items().length > 0,
  }),
  'HelmChart.helm.cattle.io': (spec) => ({
    namespace: spec.at('targetNamespace').text(),
    names: textsOf(Field.of(spec.object, 'metadata', 'name'), spec.at('chart')),
    values: [spec.at('valuesContent'), spec.at('values'), spec.at('set')],
    hasOtherValues: spec.at('valuesSecrets').exists,
  }),
  'Application.argoproj.io': readApplication,
  'ApplicationSet.argoproj.io': (spec) => readApplication(spec.at('template', 'spec')),
  'Kustomization.kustomize.toolkit.fluxcd.io': () => undefined,
  'ResourceSet.fluxcd.controlplane.io': () => undefined,
};

export const RELEASE_KINDS: readonly KindId[] = Object.keys(READERS);

export const OCI_REPOSITORY = 'OCIRepository.source.toolkit.fluxcd.io';

export const releaseOf = perObject((object: KubeObject): Release | undefined => {
  const release = READERS[kindIdOf(object)]?.(Field.of(object, 'spec'));
  if (release) return { ...release, object };
  return provenanceOf(object)?.output === 'UNKNOWN' ? opaqueRelease(object) : undefined;
});

/** In a rendered repository, a deployer whose manifests are out of view could make anything. */
function opaqueRelease(object: KubeObject): Release {
  const namespace = Field.of(object, 'spec', 'targetNamespace').text();
  return { object, namespace, names: [object.metadata.name], values: [], hasOtherValues: true, isOpaque: true };
}

/** One that was read from a cluster has been installed there, so its objects are in view until a draft changes it. */
export const unrenderedReleases = deriveSummary((snapshot: Snapshot): readonly Release[] =>
  RELEASE_KINDS.flatMap((kind) => snapshot.list(kind))
    .filter((object) => !isOutputRendered(object))
    .filter((object) => object.metadata.uid === undefined || isChangedByDraft(snapshot, object))
    .flatMap((object) => releaseOf(object) ?? []),
);

/** The names of the charts that it installs, without their repositories, as far as they are in view. */
export function chartsOf(snapshot: Snapshot, object: KubeObject): string[] {
  const own = Field.of(object, 'spec');
  const spec = object.kind === 'ApplicationSet' ? own.at('template', 'spec') : own;
  const ref = spec.at('chartRef');
  const source =
    ref.at('kind').text() === 'OCIRepository'
      ? snapshot.get(OCI_REPOSITORY, ref.at('namespace').text() ?? namespaceOf(object), ref.at('name').text() ?? '')
      : undefined;
  return textsOf(
    spec.at('chart'),
    spec.at('chart', 'spec', 'chart'),
    source ? Field.of(source, 'spec', 'url') : ref.at('name'),
    ...[spec.at('source'), ...spec.at('sources').items()].map((it) => it.at('chart')),
  ).map((it) => it.replace(/\/+$/, '').replace(/^.*\//, ''));
}

/** Whether the name is built on one of the release's, as charts' names nearly always are. */
export function isNamedAfter(name: string, { names }: Pick<Release, 'names'>): boolean {
  return names.some((own) => `-${name}-`.includes(`-${own}-`));
}

function readApplication(spec: Field): ReturnType<Reader> {
  const sources = [spec.at('source'), ...spec.at('sources').items()].filter((source) =>
    ['chart', 'helm', 'plugin'].some((key) => source.at(key).exists),
  );
  if (sources.length === 0) return undefined;
  // The destination's namespace is only a default. A chart keeps to it, but a plugin's manifests often name their own.
  const isOpaque = sources.some((source) => source.at('plugin').exists);
  return {
    isOpaque,
    namespace: isOpaque ? undefined : spec.at('destination', 'namespace').text(),
    names: textsOf(
      ...sources.map((source) => source.at('helm', 'releaseName')),
      Field.of(spec.object, 'metadata', 'name'),
      ...sources.map((source) => source.at('chart')),
    ),
    values: sources.flatMap((source) => [source.at('helm'), source.at('plugin')]),
    hasOtherValues: isOpaque,
  };
}

function textsOf(...fields: Field[]): string[] {
  return fields.flatMap((field) => field.text() || []);
}
