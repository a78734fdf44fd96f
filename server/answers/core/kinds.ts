import { UserError } from '../../../common/errors.ts';
import { Field } from '../../../common/field.ts';
import { type KindId, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { didYouMean, listed, sortedUnique } from '../../../common/text.ts';
import { slipFor } from '../../features/manifests/spelling.ts';
import { WHOLE_PROXIES } from '../../features/routes/apis/index.ts';
import { inGroup, Kind } from '../../model/kube/kinds.ts';
import { bearingOf } from '../../model/kube/known-kinds.ts';
import { kindDefinedBy } from '../../model/kube/scope.ts';
import { isSpeltAs } from '../../model/snapshot/find-named.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

/** UDPRoute is listed so that it is not taken for a misspelt TCPRoute. */
const WELL_KNOWN = [...Object.values(Kind), ...inGroup('gateway.networking.k8s.io', 'UDPRoute')];

/** Of the built-in kinds that `isSpeltAs` has no short name for. Custom kinds have theirs in their CRD. */
const SHORT_NAMES: ReadonlyMap<string, KindId> = new Map([
  ['cm', Kind.ConfigMap],
  ['crd', Kind.CustomResourceDefinition],
  ['ep', 'Endpoints'],
  ['ev', 'Event'],
  ['limits', 'LimitRange'],
  ['netpol', Kind.NetworkPolicy],
  ['ns', Kind.Namespace],
  ['pc', 'PriorityClass.scheduling.k8s.io'],
  ['pdb', Kind.PodDisruptionBudget],
  ['pv', 'PersistentVolume'],
  ['pvc', 'PersistentVolumeClaim'],
  ['quota', 'ResourceQuota'],
  ['sa', Kind.ServiceAccount],
  ['sc', 'StorageClass.storage.k8s.io'],
]);

/** The kind that a name stands for, in any of kubectl's spellings: `Deployment`, `deploy`, `deployments.v1.apps`. */
export function findKind(snapshot: Snapshot, name: string): KindId | undefined {
  if (knownKinds(snapshot).includes(name)) return name;
  const fitting = kindsSpelt(snapshot, name);
  // As with kubectl, `service` is Kubernetes' own and not Knative's.
  const builtIn = fitting.find((kind) => /^\w+(\.\w+|\.networking\.k8s\.io)?$/.test(kind));
  const inUse = fitting.filter((kind) => snapshot.kinds().includes(kind));
  if (builtIn || inUse.length < 2) return builtIn ?? inUse[0] ?? fitting[0];
  throw new UserError('BAD_INPUT', `There is more than one kind "${name}". Say ${listed(inUse, 'or')}.`);
}

/** Every kind that a name could stand for. */
export function kindsSpelt(snapshot: Snapshot, name: string): KindId[] {
  const spelling = name
    .toLowerCase()
    .replace(/^([^.]+)\.v\d+((alpha|beta)\d+)?(?=\.)/, '$1')
    .replace(/\.$/, '');
  const singular = spelling.replace(/^([^.]+)ies(?=\.|$)/, '$1y');
  const named = [SHORT_NAMES.get(spelling), ...kindsNamedByCrd(snapshot, spelling)];
  return knownKinds(snapshot).filter(
    (kind) => named.includes(kind) || isSpeltAs(kind, spelling) || isSpeltAs(kind, singular),
  );
}

/** Like `findKind`, but a misspelling is an error, since an empty list would pass for an answer. */
export function requireKind(snapshot: Snapshot, name: string): KindId {
  const found = findKind(snapshot, name);
  if (found) return found;
  const known = knownKinds(snapshot);
  const hasGroup = name.includes('.');
  // We cannot know every kind, so a full name is believed unless it is a letter or two from one that we do.
  const isPlausible = hasGroup ? /^[A-Z]/.test(name) && !slipFor(name, known) : bearingOf(name) !== 'UNKNOWN';
  if (isPlausible) return name;
  const hint = didYouMean(name, hasGroup ? known : known.map((kind) => kind.replace(/\..*/, '')));
  throw new UserError(
    'BAD_INPUT',
    `No kind "${name}" is known here.${hint || ' Name it with its group, as in Deployment.apps.'}`,
  );
}

/** For an editor: a CRD's schema, or else the annotations that proxies read on this kind. */
export function editorSchemaOf(snapshot: Snapshot, type: Pick<ObjectRef, 'apiVersion' | 'kind'>): unknown {
  const proxies = WHOLE_PROXIES.filter(({ kind }) => kind === kindIdOf(type));
  if (proxies.length === 0) return crdSchemaOf(snapshot, type);
  const mapOf = (properties: unknown): unknown => ({ type: 'object', properties });
  const annotations = Object.assign({}, ...proxies.map(({ annotationSchemas }) => annotationSchemas));
  return mapOf({ metadata: mapOf({ annotations: mapOf(annotations) }) });
}

function crdSchemaOf(snapshot: Snapshot, type: Pick<ObjectRef, 'apiVersion' | 'kind'>): unknown {
  const crd = snapshot.list(Kind.CustomResourceDefinition).find((each) => kindDefinedBy(each) === kindIdOf(type));
  const versions = crd ? Field.of(crd, 'spec', 'versions').items() : [];
  const version = versions.find((each) => type.apiVersion.endsWith(`/${each.at('name').text()}`));
  return version?.at('schema', 'openAPIV3Schema').value;
}

function knownKinds(snapshot: Snapshot): KindId[] {
  const defined = snapshot.list(Kind.CustomResourceDefinition).flatMap((crd) => kindDefinedBy(crd) ?? []);
  return sortedUnique([...WELL_KNOWN, ...SHORT_NAMES.values(), ...snapshot.kinds(), ...defined]);
}

function kindsNamedByCrd(snapshot: Snapshot, spelling: string): (KindId | undefined)[] {
  return snapshot
    .list(Kind.CustomResourceDefinition)
    .filter((crd) => {
      const names = Field.of(crd, 'spec', 'names');
      return [
        crd.metadata.name,
        ...[names.at('plural'), ...names.at('shortNames').items()].map((name) => name.text()),
      ].includes(spelling);
    })
    .map(kindDefinedBy);
}
