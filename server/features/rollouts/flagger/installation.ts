// The options of Flagger itself, which decide what a Canary leaves open.
import { Field } from '../../../../common/field.ts';
import { controllerOf, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { flaggerNamesOf } from '../../../model/kube/flagger-names.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { deriveSummary } from '../../../model/snapshot/derive.ts';
import { chartsOf, type Release, unrenderedReleases } from '../../../model/snapshot/releases.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { podTemplateOf } from '../../workloads/templates.ts';

const DEFAULT_PROVIDER = 'istio';
const DEFAULT_SELECTOR_LABELS = 'app,name,app.kubernetes.io/name';
const IMAGE = /(^|\/)flagger([:@]|$)/;

interface Options {
  /** Undefined where it is set out of view. */
  readonly provider: string | undefined;
  readonly selectorLabels: string | undefined;
  /** The only one that it watches. */
  readonly namespace: string | undefined;
}

/** Undefined where neither the Canary, nor the route that it owns, nor the Flaggers in view tell. */
export function providerOf(snapshot: Snapshot, canary: KubeObject): string | undefined {
  return (
    Field.of(canary, 'spec', 'provider').text() ||
    optionIn(snapshot, namespaceOf(canary), 'provider') ||
    providerOfOwnedRoute(snapshot, canary)
  );
}

/** Flagger selects pods by the first of these that the target's selector has. */
export function selectorLabelsIn(snapshot: Snapshot, namespace: string): string[] {
  return (optionIn(snapshot, namespace, 'selectorLabels') || DEFAULT_SELECTOR_LABELS).split(',');
}

export function isOwnedBy(canary: KubeObject, object: KubeObject | undefined): boolean {
  const owner = object && controllerOf(object);
  return !!owner && kindIdOf(owner) === Kind.FlaggerCanary && owner.name === canary.metadata.name;
}

function providerOfOwnedRoute(snapshot: Snapshot, canary: KubeObject): string | undefined {
  const owns = (kind: string): boolean =>
    isOwnedBy(canary, snapshot.get(kind, namespaceOf(canary), flaggerNamesOf(canary).apex));
  if (owns(Kind.VirtualService)) return 'istio';
  return owns(Kind.HttpRoute) ? 'gatewayapi:v1' : undefined;
}

/** The value on which all Flaggers that watch the namespace agree. */
function optionIn(snapshot: Snapshot, namespace: string, option: keyof Options): string | undefined {
  const watching = flaggersIn(snapshot).filter((it) => !it.namespace || it.namespace === namespace);
  const [value, ...others] = new Set(watching.map((it) => it[option]));
  return others.length === 0 ? value : undefined;
}

const flaggersIn = deriveSummary((snapshot: Snapshot): readonly Options[] => [
  ...snapshot
    .list(Kind.Deployment)
    .flatMap((deployment) => podTemplateOf(deployment)?.spec.at('containers').items() ?? [])
    .filter((container) => IMAGE.test(container.at('image').text() ?? ''))
    .map(optionsOfContainer),
  ...unrenderedReleases(snapshot)
    .filter(({ object }) => chartsOf(snapshot, object).includes('flagger'))
    .map(optionsOfRelease),
]);

function optionsOfContainer(container: Field): Options {
  const words = [...container.at('command').texts(), ...container.at('args').texts()].flatMap((it) => it.split('='));
  const flag = (name: string): string | undefined => {
    const index = words.findLastIndex((word) => word === `-${name}` || word === `--${name}`);
    return index < 0 ? undefined : words[index + 1];
  };
  return {
    provider: flag('mesh-provider') || DEFAULT_PROVIDER,
    selectorLabels: flag('selector-labels'),
    namespace: flag('namespace'),
  };
}

function optionsOfRelease({ object, hasOtherValues }: Release): Options {
  const values = Field.of(object, 'spec', 'values');
  const showsAll =
    object.kind === 'HelmRelease' && !hasOtherValues && !Field.of(object, 'spec', 'postRenderers').exists;
  return {
    provider: values.at('meshProvider').text() || (showsAll ? DEFAULT_PROVIDER : undefined),
    selectorLabels: values.at('selectorLabels').text() || undefined,
    namespace: values.at('namespace').text(),
  };
}
