// Which of Flux's sources are this repository, and what each holds.
import { posix } from 'node:path';
import ignore from 'ignore';
import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, kindIdOf, namespaceOf } from '../../../common/object.ts';
import { type File, Files, globMatcher, isUnder, pathFrom, relativeTo, textOf } from './files.ts';
import { failure, Unrenderable } from './ledger.ts';
import { plainUrl, type Scene } from './scene.ts';

export const FLUX_KUSTOMIZATION = 'Kustomization.kustomize.toolkit.fluxcd.io';

const GENERATOR = 'ArtifactGenerator.source.extensions.fluxcd.io';
const BOOTSTRAPPED = { kind: 'GitRepository', namespace: 'flux-system', name: 'flux-system' };

/** What the source controller leaves out unless `ignore` is given, as far as a build could meet it. */
const LEFT_OUT = `.github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml
  codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`.split(/\s+/);

export interface SourceRef {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export function sourceRefIn(reference: Field): SourceRef {
  return {
    kind: reference.at('kind').text() ?? '',
    namespace: reference.at('namespace').text() ?? namespaceOf(reference.object),
    name: reference.at('name').text() ?? '',
  };
}

export function describeSource({ kind, namespace, name }: SourceRef): string {
  return `${kind} ${namespace}/${name}`;
}

export function findSource({ kind, namespace, name }: SourceRef, scene: Scene): KubeObject | undefined {
  if (kind !== 'ExternalArtifact') return scene.find(`${kind}.source.toolkit.fluxcd.io`, namespace, name);
  return scene.list(GENERATOR).find((generator) => namespaceOf(generator) === namespace && artifactIn(generator, name));
}

/** The same, noted as an input. How often it is polled, and with what credentials, changes nothing that it holds. */
export function readSource(ref: SourceRef, scene: Scene): KubeObject | undefined {
  const source = findSource(ref, scene);
  const { interval, timeout, secretRef, verify, provider, ...content } =
    (source && Field.of(source, 'spec').record()) ?? {};
  if (source) scene.ledger.use(source, content);
  return source;
}

export function isAwaited(ref: SourceRef, scene: Scene): boolean {
  return !findSource(ref, scene) && !sameJson(ref, rootSourceOf(scene));
}

/** The files of a source that is this repository, or is assembled from it. */
export function filesOfSource(ref: SourceRef, scene: Scene): Files {
  const source = readSource(ref, scene);
  if (source && ref.kind === 'ExternalArtifact') return assembled(source, ref.name, scene);
  const spec = source && Field.of(source, 'spec');
  if (sameJson(ref, rootSourceOf(scene)) || (ref.kind === 'GitRepository' && spec && isThisRevision(spec, scene))) {
    if (spec?.at('include').items().length)
      throw new Unrenderable(`${describeSource(ref)} includes other repositories`);
    return withoutIgnored(scene.files, spec?.at('ignore').text());
  }
  const what = source ? 'is not this repository at this revision' : 'is not defined in the repository';
  throw new Unrenderable(`its source, ${describeSource(ref)}, ${what}`, { remedy: 'Check that source by itself.' });
}

/** Flux's own, unless the root's Kustomizations have one other source in common, and all their paths are here. */
function rootSourceOf({ rootObjects, files }: Scene): SourceRef {
  return rootSources(rootObjects)(files);
}

const rootSources = perObject((rootObjects: readonly KubeObject[]) =>
  perObject((files: Files): SourceRef => {
    const specs = rootObjects.filter((it) => kindIdOf(it) === FLUX_KUSTOMIZATION).map((it) => Field.of(it, 'spec'));
    const [first, ...others] = specs.map((spec) => sourceRefIn(spec.at('sourceRef')));
    const isHere = (spec: Field): boolean => {
      const path = pathFrom('.', spec.at('path').text() ?? '.');
      return path !== undefined && path !== '.' && files.isFolder(path);
    };
    const hasOwn = rootObjects.some(
      ({ kind, metadata }) => kind === 'GitRepository' && metadata.name === BOOTSTRAPPED.name,
    );
    const isShared = first?.kind === 'GitRepository' && others.every((other) => sameJson(other, first));
    const isBootstrapped = hasOwn || files.folders().some((folder) => files.get(`${folder}/gotk-sync.yaml`));
    return isShared && !isBootstrapped && specs.every(isHere) ? first : BOOTSTRAPPED;
  }),
);

function isThisRevision(spec: Field, scene: Scene): boolean {
  const root = findSource(rootSourceOf(scene), scene);
  const rootSpec = root && Field.of(root, 'spec');
  const urls = [...scene.urls, ...(rootSpec ? [plainUrl(rootSpec.at('url').text() ?? '')] : [])];
  const revisionIn = (source: Field): string => {
    const pinned = ['commit', 'name', 'semver', 'tag', 'branch']
      .map((key) => source.at('ref', key).text())
      .find(Boolean);
    return pinned?.replace(/^refs\/heads\//, '') ?? 'master';
  };
  const revisions = rootSpec ? [revisionIn(rootSpec)] : scene.branches;
  return urls.includes(plainUrl(spec.at('url').text() ?? '')) && revisions.includes(revisionIn(spec));
}

const filtered = perObject((_: Files) => new Map<string | undefined, Files>());

export function withoutIgnored(files: Files, extra?: string): Files {
  const known = filtered(files).get(extra);
  if (known) return known;
  const rulesOf = (lines: string | string[]): ReturnType<typeof ignore> =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
  const own = [...files.byPath].filter(([path]) => posix.basename(path) === '.sourceignore');
  const textAt = (path: string): string => own.flatMap(([at, file]) => (at === path ? textOf(file) : [])).join('');
  const rules = [
    { folder: '.', patterns: rulesOf([...(extra ? [] : LEFT_OUT), textAt('.sourceignore'), extra ?? ''].join('\n')) },
    ...own.flatMap(([path, file]) =>
      path.includes('/') ? { folder: posix.dirname(path), patterns: rulesOf(textOf(file)) } : [],
    ),
  ];
  const isLeftOut = (path: string): boolean =>
    rules.some(
      ({ folder, patterns }) =>
        isUnder(folder, path) &&
        patterns.ignores(relativeTo(folder, path)) &&
        !isBroughtBack(patterns, relativeTo(folder, path)),
    );
  const kept = new Files([...files.byPath].filter(([path]) => !isLeftOut(path)));
  filtered(files).set(extra, kept);
  return kept;
}

/** Unlike Git, Flux lets `!/deploy/prod` bring back what lies in a folder that `/*` has left out. */
function isBroughtBack(patterns: ReturnType<typeof ignore>, path: string): boolean {
  const steps = path.split('/');
  const parents = steps.slice(1).map((_, index) => `!/${steps.slice(0, index + 1).join('/')}/`);
  const isOpenedAt = (depth: number): boolean => {
    const opened = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns).add(parents.slice(0, depth));
    const inner = steps.slice(0, depth + 1).join('/') + (depth < parents.length ? '/' : '');
    return opened.test(inner).unignored && !opened.ignores(path);
  };
  return parents.some((_, index) => isOpenedAt(index + 1));
}

function artifactIn(generator: KubeObject, name: string): Field | undefined {
  return Field.of(generator, 'spec', 'artifacts')
    .items()
    .find((artifact) => artifact.at('name').text() === name);
}

function assembled(generator: KubeObject, name: string, scene: Scene): Files {
  const copies = new Map<string, File>();
  for (const copy of artifactIn(generator, name)?.at('copy').items() ?? []) {
    const [, alias, from = ''] = /^@([^/]+)\/(.*)$/.exec(copy.at('from').text() ?? '') ?? [];
    const to = (copy.at('to').text() ?? '').replace(/^@artifact\//, './');
    const source = Field.of(generator, 'spec', 'sources')
      .items()
      .find((it) => it.at('alias').text() === alias);
    if (!source) throw failure(`the artifact ${name} copies from a source that is not listed`);
    if (sourceRefIn(source).kind === 'ExternalArtifact')
      throw new Unrenderable(`the artifact ${name} is made of another`);
    const files = filesOfSource(sourceRefIn(source), scene);
    const exclusions = copy
      .at('exclude')
      .texts()
      .map((glob) => globMatcher(glob.includes('/') ? glob : `**/${glob}`));
    for (const [path, file, target] of copied(files, from, to)) {
      if (exclusions.some((isExcluded) => isExcluded(path))) continue;
      scene.ledger.read(copy.at('strategy').exists ? [file] : []);
      const strategy = copy.at('strategy').text() ?? 'Overwrite';
      if (strategy === 'Extract' || (strategy === 'Merge' && copies.has(target)))
        throw new Unrenderable(`the artifact ${name} uses the strategy ${strategy}, which is not modelled`);
      copies.set(target, file);
    }
  }
  return new Files(copies);
}

/** As `cp` would: a glob's matches go below `to` from its fixed start on, and a folder goes there whole. */
function copied(files: Files, from: string, to: string): [path: string, file: File, target: string][] {
  const isGlob = /[*?[{]/.test(from);
  const start = pathFrom('.', isGlob ? from.replace(/[^/]*[*?[{].*/, '') : from) ?? '';
  const matches = isGlob ? globMatcher(from) : () => true;
  const isRenamed = files.get(start) !== undefined && !to.endsWith('/');
  return files.under(start).flatMap(([path, file]) => {
    const target = pathFrom(
      '.',
      isRenamed ? to : posix.join(to, relativeTo(isGlob ? start : posix.dirname(start), path)),
    );
    return matches(path) && target !== undefined && target !== '.' ? [[path, file, target] as const] : [];
  }) as [string, File, string][];
}
