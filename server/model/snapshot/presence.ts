import { Field } from '../../../common/field.ts';
import { describeObject, type KindId, type KubeObject, refOf } from '../../../common/object.ts';
import { nearMatch } from '../../../common/text.ts';
import { flaggerNamesOf } from '../kube/flagger-names.ts';
import { Kind } from '../kube/kinds.ts';
import { bearingOf } from '../kube/known-kinds.ts';
import { couldBecome, hasPlaceholder } from '../kube/placeholders.ts';
import { provenanceOf } from '../provenance.ts';
import { explainCoverage, isComplete } from './coverage.ts';
import { deriveSummary } from './derive.ts';
import { isChangedByDraft } from './draft.ts';
import { isNamedAfter, RELEASE_KINDS, type Release, unrenderedReleases } from './releases.ts';
import type { Snapshot } from './snapshot.ts';

/** Where an object that names no namespace is put. In a repository, something else usually gives it one. */
const UNPLACED = 'default';

const FLUX_KUSTOMIZATION = 'Kustomization.kustomize.toolkit.fluxcd.io';

/** On a cluster, what these deploy is in view by itself. */
export const DEPLOYING_KINDS: readonly KindId[] = RELEASE_KINDS;

const PRIMARY_KINDS: readonly KindId[] = [Kind.Deployment, Kind.DaemonSet];

/** Over all of its providers. */
const MADE_BY_FLAGGER =
  /^(Service$|(VirtualService|DestinationRule|HTTPRoute|TraefikService|HTTPProxy|RouteTable|TrafficSplit)\.)/;

const BRINGS_OBJECTS = /^\s*(helmCharts:|-\s+["']?(https?:\/\/|ssh:\/\/|git@|github\.com\/))/m;

/**
 * A clause that says why an object that we do not hold may exist all the same: its kind was not read, or something
 * that was not rendered may make it. Only where this is undefined may it be called "not found".
 */
export function whyMayExist(snapshot: Snapshot, kind: KindId, namespace: string, name: string): string | undefined {
  const coverage = snapshot.coverage(kind, namespace);
  if (!isComplete(coverage)) return explainCoverage(coverage, kind, namespace);
  if (hasPlaceholder(`${namespace}/${name}`)) return 'its name holds a variable';
  const heir = changedReleaseFor(snapshot, namespace, [name]);
  if (heir) return mayMake(heir);
  const successor = canaryFor(snapshot, kind, namespace, name) ?? newOperatorFor(snapshot, namespace, name);
  if (successor) return controllerMayMake(successor);
  if (wasInView(snapshot, kind, namespace, name)) return undefined;
  return whyMayBeRenamed(snapshot, kind, namespace, name) ?? whyMayBeMade(snapshot, kind, namespace, name);
}

export function isAbsent(snapshot: Snapshot, kind: KindId, namespace: string, name: string): boolean {
  return !snapshot.get(kind, namespace, name) && whyMayExist(snapshot, kind, namespace, name) === undefined;
}

/** Whether an object that Istio's routes name is taken to be installed separately. Not so one that the draft removes. */
export function isKeptElsewhere(snapshot: Snapshot, kind: KindId, namespace: string, name: string): boolean {
  return isOutsideFolder(snapshot, namespace) && !wasInView(snapshot, kind, namespace, name);
}

/** Whether this is a folder, and holds nothing of a namespace but the Namespace. */
export const isOutsideFolder = deriveSummary(
  (snapshot, namespace: string): boolean =>
    namespace !== '' &&
    snapshot.coverage(Kind.Namespace) === 'READ' &&
    snapshot.list(Kind.Namespace).every(({ metadata }) => metadata.uid === undefined) &&
    snapshot.kinds().every((kind) => snapshot.list(kind, namespace).length === 0),
);

/** Whether objects in this namespace may be there only for want of one, which something gives them as they are deployed. */
export function mayBePlacedElsewhere(snapshot: Snapshot, namespace: string): boolean {
  return namespace === UNPLACED && setsNamespaces(snapshot);
}

/** `whyMayExist` for pods, given the names that they go by: their Service's, and the values of their labels. */
export function whyPodsMayExist(snapshot: Snapshot, namespace: string, names: readonly string[]): string | undefined {
  const release = releasesInto(snapshot, namespace).find((it) => names.some((name) => isNamedAfter(name, it)));
  if (release) return mayMake(release);
  const canary = unservedCanaries(snapshot, namespace).find((it) => {
    const { target, apex, primaryWorkload } = flaggerNamesOf(it);
    const isPredicted = PRIMARY_KINDS.some((kind) => snapshot.get(kind, namespace, primaryWorkload));
    return !isPredicted && names.some((name) => isNamedAfter(name, { names: [target, apex] }));
  });
  return canary ? controllerMayMake(canary) : operatorFor(snapshot, namespace, names);
}

/** A release that the draft adds or changes, and that may take over what the draft removes. */
export function changedReleaseFor(
  snapshot: Snapshot,
  namespace: string,
  names: readonly string[],
): Release | undefined {
  return releasesInto(snapshot, namespace).find(
    (release) => isChangedByDraft(snapshot, release.object) && names.some((name) => isNamedAfter(name, release)),
  );
}

/** What the draft removes was not made by a chart that the draft leaves alone. */
function wasInView(snapshot: Snapshot, kind: KindId, namespace: string, name: string): boolean {
  const [short = '', ...group] = kind.split('.');
  const apiVersion = group.length > 0 ? `${group.join('.')}/v1` : 'v1';
  return snapshot.findBeforeDraft({ apiVersion, kind: short, namespace, name }) !== undefined;
}

function whyMayBeRenamed(snapshot: Snapshot, kind: KindId, namespace: string, name: string): string | undefined {
  const variable = namedByVariable(snapshot, kind).find(({ metadata }) =>
    couldBecome(`${metadata.namespace}/${metadata.name}`, `${namespace}/${name}`),
  );
  if (variable) return `it may be ${describeObject(variable)}`;
  if (!setsNamespaces(snapshot)) return undefined;
  const elsewhere =
    namespace === UNPLACED
      ? snapshot.list(kind).find(({ metadata }) => metadata.name === name)
      : snapshot.get(kind, UNPLACED, name);
  return elsewhere && `it may be ${describeObject(elsewhere)}, once the namespaces are filled in`;
}

function whyMayBeMade(snapshot: Snapshot, kind: KindId, namespace: string, name: string): string | undefined {
  const releases = releasesInto(snapshot, namespace);
  const named = releases.find((release) => isNamedAfter(name, release));
  if (named) return mayMake(named);
  const operator = operatorFor(snapshot, namespace, [name]);
  if (operator) return operator;
  const [short] = kind.split('.');
  const makesKind = new RegExp(`^\\s*kind:\\s*["']?${short}\\b`, 'm');
  const makers = snapshot
    .unreadFiles()
    .filter(({ why, text }) => (why === 'KUSTOMIZATION' ? BRINGS_OBJECTS : makesKind).test(text) && why !== 'PATCH');
  const file = makers.find(({ file, text }) => `${file} ${text}`.includes(namespace)) ?? makers[0];
  const [release] = releases;
  if (!release && !file) return undefined;
  // A slip of the pen is likelier than a chart that has nothing to do with the name.
  const others = snapshot
    .list(kind, namespace)
    .map(({ metadata }) => metadata.name)
    .filter((other) => Math.abs(other.length - name.length) <= 2);
  if (nearMatch(name, others)) return undefined;
  return release ? mayMake(release) : `${file?.file}, which is not rendered, may make it`;
}

function releasesInto(snapshot: Snapshot, namespace: string): Release[] {
  const mayMove = (own: string): boolean => (own === UNPLACED || namespace === UNPLACED) && setsNamespaces(snapshot);
  return unrenderedReleases(snapshot).filter(
    ({ namespace: own }) => own === undefined || couldBecome(own, namespace) || mayMove(own),
  );
}

/** An operator names what it makes after its custom resource. On a cluster, that would be in view. */
function operatorFor(snapshot: Snapshot, namespace: string, names: readonly string[]): string | undefined {
  const owner = customResourcesIn(snapshot, namespace).find(({ metadata }) =>
    names.some((name) => isNamedAfter(name, { names: [metadata.name] })),
  );
  return owner && controllerMayMake(owner);
}

/** A custom resource that the draft adds may take over what the draft removes. */
function newOperatorFor(snapshot: Snapshot, namespace: string, name: string): KubeObject | undefined {
  return customResourcesIn(snapshot, namespace).find(
    (it) => isNamedAfter(name, { names: [it.metadata.name] }) && !snapshot.findBeforeDraft(refOf(it)),
  );
}

/** Flagger makes its objects whether or not we can predict them, and makes again any that is deleted. */
function canaryFor(snapshot: Snapshot, kind: KindId, namespace: string, name: string): KubeObject | undefined {
  return unservedCanaries(snapshot, namespace).find((it) => {
    const { primaryWorkload, apex, primary, canary } = flaggerNamesOf(it);
    if (PRIMARY_KINDS.includes(kind)) return name === primaryWorkload;
    return MADE_BY_FLAGGER.test(kind) && [apex, primary, canary].includes(name);
  });
}

/** On a cluster, what Flagger has made of a Canary is in view, until a draft changes it. */
function unservedCanaries(snapshot: Snapshot, namespace: string): KubeObject[] {
  return snapshot
    .list(Kind.FlaggerCanary, namespace)
    .filter((it) => it.metadata.uid === undefined || isChangedByDraft(snapshot, it));
}

function controllerMayMake(owner: KubeObject): string {
  return `the controller of ${describeObject(owner)} may make it`;
}

const customResourcesIn = deriveSummary((snapshot, namespace: string): readonly KubeObject[] =>
  snapshot
    .kinds()
    .filter((kind) => bearingOf(kind) === 'UNKNOWN')
    .flatMap((kind) => snapshot.list(kind, namespace))
    .filter(({ metadata }) => metadata.uid === undefined),
);

const namedByVariable = deriveSummary((snapshot, kind: KindId): readonly KubeObject[] =>
  snapshot.list(kind).filter(({ metadata }) => hasPlaceholder(`${metadata.namespace}/${metadata.name}`)),
);

const setsNamespaces = deriveSummary((snapshot: Snapshot): boolean => {
  const isSet = (kind: KindId, ...path: string[]): boolean =>
    snapshot
      .list(kind)
      .some(
        (object) => !object.metadata.uid && !provenanceOf(object)?.output && Field.of(object, 'spec', ...path).exists,
      );
  return (
    snapshot.unreadFiles().some(({ why, text }) => why === 'KUSTOMIZATION' && /^namespace:/m.test(text)) ||
    isSet(FLUX_KUSTOMIZATION, 'targetNamespace') ||
    isSet('Application.argoproj.io', 'destination', 'namespace') ||
    isSet('ApplicationSet.argoproj.io', 'template')
  );
});

function mayMake({ object, isOpaque }: Release): string {
  return `${isOpaque ? '' : 'the chart of '}${describeObject(object)}, which is not rendered, may make it`;
}
