// One Ingress, as ingress-nginx reads it before it looks at any other.
import { perObject } from '../../../../../../common/collections.ts';
import { Field } from '../../../../../../common/field.ts';
import { type KubeObject, namespacedName, refOf } from '../../../../../../common/object.ts';
import { byBytes } from '../../../../../../common/text.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { ageRank } from '../../../../mesh/visibility.ts';
import { hostOfTarget } from '../../../table/targets.ts';
import type { Destination } from '../../../table/types.ts';
import { readDestination } from '../paths.ts';
import { type Refusal, refusalsOfAnnotation, refusalsOfPath } from './admission.ts';
import { type Annotation, readAnnotations, settingsInForce } from './annotations.ts';
import { isOn, type SettingMap, type Settings } from './settings.ts';

/** The name of the server for rules with no host. */
export const CATCH_ALL = '*';

export interface NginxIngress {
  readonly object: KubeObject;
  readonly settings: Settings;
  /** Lower is older. */
  readonly age: number;
  readonly annotations: ReadonlyMap<string, Annotation>;
  readonly inForce: SettingMap;
  readonly isCanary: boolean;
  readonly rules: readonly { readonly host: string; readonly field: Field }[];
  readonly paths: readonly NginxPath[];
  readonly defaultBackend: NginxPath | undefined;
  readonly refusals: readonly Refusal[];
}

export interface NginxPath {
  readonly ingress: NginxIngress;
  readonly host: string;
  readonly field: Field;
  readonly text: string;
  /** ImplementationSpecific is Prefix. */
  readonly isExact: boolean;
  readonly backend: Destination;
  /** Its Service and port as written, so that `80` and `http` are two. A canary joins one of these, not a path. */
  readonly upstream: string;
}

const readers = perObject((settings: Settings) => ({
  stored: perObject((object: KubeObject) => read(object, settings, ageRank(object))),
  added: perObject((object: KubeObject) => read(object, settings, ageRank(object) + 1)),
}));

/** Files give no ages, but what a change adds is surely newer than what is there already. */
export function readNginxIngress(snapshot: Snapshot, object: KubeObject, settings: Settings): NginxIngress {
  const isAdded = !object.metadata.creationTimestamp && !snapshot.findBeforeDraft(refOf(object));
  return readers(settings)[isAdded ? 'added' : 'stored'](object);
}

/** Of two that were made in the same second, the one whose name sorts last counts as older. */
export function byAge(a: NginxIngress, b: NginxIngress): number {
  return a.age - b.age || byBytes(namespacedName(b.object), namespacedName(a.object));
}

export function whyDropped({ refusals }: NginxIngress): Refusal | undefined {
  return refusals.find(({ drops }) => drops);
}

export function backendsOf({ defaultBackend, paths }: NginxIngress): NginxPath[] {
  return [...(defaultBackend ? [defaultBackend] : []), ...paths];
}

export function keyOfPath({ field }: NginxPath): string {
  return `${namespacedName(field.object)} ${field.path}`;
}

export function hostsOf({ rules, defaultBackend }: NginxIngress): string[] {
  return rules.length === 0 && defaultBackend ? [CATCH_ALL] : [...new Set(rules.map(({ host }) => host))];
}

function read(object: KubeObject, settings: Settings, age: number): NginxIngress {
  const annotations = readAnnotations(object, settings);
  const inForce = settingsInForce(annotations, settings);
  const rules = Field.of(object, 'spec', 'rules')
    .items()
    .map((field) => ({ host: field.at('host').text()?.toLowerCase() || CATCH_ALL, field }));
  const written = rules.flatMap(({ host, field }) =>
    field
      .at('http', 'paths')
      .items()
      .map((path) => ({ host, path })),
  );
  const ingress = {
    object,
    settings,
    age,
    annotations,
    inForce,
    isCanary: isOn(inForce, 'canary'),
    rules,
    paths: [] as NginxPath[],
    defaultBackend: undefined as NginxPath | undefined,
    refusals: [
      ...written.flatMap(({ path }) => refusalsOfPath(path, settings)),
      ...[...annotations.values()].flatMap((annotation) => refusalsOfAnnotation(annotation, settings)),
    ],
  };
  // Each path leads back to its Ingress, so they are filled in last.
  const fallback = Field.of(object, 'spec', 'defaultBackend');
  ingress.paths = written.map(({ host, path }) => readPath(ingress, host, path, path.at('backend')));
  ingress.defaultBackend = fallback.exists ? readPath(ingress, CATCH_ALL, fallback, fallback) : undefined;
  return ingress;
}

function readPath(ingress: NginxIngress, host: string, field: Field, written: Field): NginxPath {
  const backend = readDestination(written);
  return {
    ingress,
    host,
    field,
    text: field.at('path').text() || '/',
    isExact: field.at('pathType').text() === 'Exact',
    backend,
    upstream: `${hostOfTarget(backend.target)}:${backend.port}`,
  };
}
