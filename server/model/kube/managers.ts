import { Field } from '../../../common/field.ts';
import { controllerOf, type KubeObject, kindLabel } from '../../../common/object.ts';

/** What keeps an object in line with a source of its own, and so may undo edits made here. */
export interface Manager {
  readonly type: 'ARGO_CD' | 'FLUX' | 'HELM' | 'CONTROLLER';
  /** Such as `Argo CD application shop`. */
  readonly name: string;
  /** What becomes of an edit, and what to do instead. */
  readonly advice: string;
}

/** These tools put back what their source sets, and do not remove what they never wrote. */
const ADDED_FIELDS_STAY = 'but a field that is added here stays';

const FLUX_OWNERS = [
  ['kustomize.toolkit.fluxcd.io', 'Kustomization'],
  ['helm.toolkit.fluxcd.io', 'HelmRelease'],
] as const;

/** The nearest manager: a controller's children inherit the labels of whatever deployed their owner. */
export function managerOf(object: KubeObject): Manager | undefined {
  return controller(object) ?? argoCd(object) ?? flux(object) ?? helm(object);
}

function controller(object: KubeObject): Manager | undefined {
  const owner = controllerOf(object);
  const advice = 'Its controller may revert an edit made here. Change the owner instead.';
  return owner && { type: 'CONTROLLER', name: `${kindLabel(owner)} ${owner.name}`, advice };
}

function argoCd(object: KubeObject): Manager | undefined {
  const { labels = {}, annotations = {} } = object.metadata;
  const writers = Field.of(object, 'metadata', 'managedFields').items();
  // Helm charts set app.kubernetes.io/instance too, so that label alone proves nothing.
  const hasWritten = writers.some((entry) => entry.at('manager').text()?.startsWith('argocd-'));
  const application =
    annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ??
    labels['argocd.argoproj.io/instance'] ??
    (hasWritten ? labels['app.kubernetes.io/instance'] : undefined);
  const advice = `Its next sync will revert the fields that Git sets, ${ADDED_FIELDS_STAY}. Make the change in Git instead.`;
  return application ? { type: 'ARGO_CD', name: `Argo CD application ${application}`, advice } : undefined;
}

function flux({ metadata: { labels = {}, annotations = {} } }: KubeObject): Manager | undefined {
  if (annotations['kustomize.toolkit.fluxcd.io/reconcile'] === 'disabled') return undefined;
  const [group, kind] = FLUX_OWNERS.find(([prefix]) => labels[`${prefix}/name`]) ?? [];
  if (!group) return undefined;
  const name = [labels[`${group}/namespace`], labels[`${group}/name`]].filter(Boolean).join('/');
  const occasion = kind === 'HelmRelease' ? 'upgrade or drift correction' : 'reconciliation';
  const advice = `Its next ${occasion} will revert the fields that Git sets, ${ADDED_FIELDS_STAY}. Make the change in Git instead.`;
  return { type: 'FLUX', name: `Flux ${kind} ${name}`, advice };
}

function helm(object: KubeObject): Manager | undefined {
  const { labels = {}, annotations = {} } = object.metadata;
  const release = annotations['meta.helm.sh/release-name'];
  if (!release && labels['app.kubernetes.io/managed-by'] !== 'Helm') return undefined;
  // Helm 4 applies on the server, unless the release was made by Helm 3.
  const isServerSide = Field.of(object, 'metadata', 'managedFields')
    .items()
    .some((entry) => entry.at('manager').text() === 'helm' && entry.at('operation').text() === 'Apply');
  const outcome = isServerSide
    ? 'If a field that the chart sets is changed here, the next upgrade will fail with a conflict until the change is ' +
      'undone or Helm is given --force-conflicts. A field that is added here stays.'
    : `The next upgrade will revert the fields that the chart sets, ${ADDED_FIELDS_STAY}.`;
  const advice = `${outcome} Change the chart or its values instead.`;
  return { type: 'HELM', name: release ? `Helm release ${release}` : 'Helm', advice };
}
