import { perObject } from '../../../common/collections.ts';
import { Field, formatPath } from '../../../common/field.ts';
import { describeObject, groupOf, type KindId, type KubeObject } from '../../../common/object.ts';
import { isBgpKind, isPasswordKey } from '../../../common/secrets/bgp-spots.ts';
import { isDataKey, isMeantAsSecret, SECRET_FIELDS } from '../../../common/secrets/secret-spots.ts';
import { METADATA_FIELDS, resembles } from '../../../common/secrets/spot.ts';
import { didYouMean } from '../../../common/text.ts';
import type { Finding } from '../../model/findings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { secretsOf } from '../../model/secrets/places.ts';
import { isSecretKey, isSecretValue } from '../../model/secrets/secrets.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { report } from './catalogue.ts';

/** A place, and what is wrong there. Neither may quote what `maskSecrets` hides. */
type Fault = readonly [field: Field, fault: string];

const QUOTE_IT = 'Put the value in quotes';
const NO_VALUE = `has no value. YAML reads text that starts with "&" or "#" as none. ${QUOTE_IT}`;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
/** By Flux, envsubst, a template or Argo CD's Vault plugin. */
const FILLED_IN_LATER = /\$[{(A-Z]|\{\{|^<.*>$/;

/** Kinds that are never a mistyped Secret. They are skipped because some, such as Pods, change all the time. */
const OTHER_KINDS = new Set<KindId>(Object.values(Kind));
for (const kind of [Kind.Secret, Kind.ConfigMap, Kind.FrrConfiguration, Kind.BgpPeer]) OTHER_KINDS.delete(kind);

export function checkSecrets(snapshot: Snapshot): Finding[] {
  return snapshot.kinds().flatMap((kind) => (OTHER_KINDS.has(kind) ? [] : findingsInKind(snapshot, kind)));
}

const findingsInKind = derive((snapshot, kind: KindId) => snapshot.list(kind).flatMap(findingsIn));

const findingsIn = perObject((object: KubeObject): Finding[] =>
  faultsIn(object).map(([field, fault]) => {
    const place = formatPath(field.path);
    const message = `In ${describeObject(object)}, ${place || 'the top level'} ${fault}.`;
    return report('manifest/malformed-secret', field, { message, subject: place.replace(/\[\d+\]/g, '') });
  }),
);

function faultsIn(object: KubeObject): Fault[] {
  // One with a uid has been accepted by a cluster, and SOPS rewrites an object before it is applied.
  if (object.metadata.uid || object.sops) return [];
  if (isBgpKind(object.kind)) return [...hiddenKeys(object), ...passwordFaults(Field.of(object))];
  if (!isMeantAsSecret(object)) return [];
  // Another vendor's kind may well have stringData in its spec.
  if (groupOf(object.apiVersion).includes('.') && !resembles(object.kind, 'Secret') && !object.stringData) return [];
  return [...typeFaults(object), ...hiddenKeys(object), ...strayFields(object), ...valueFaults(object)];
}

function typeFaults(object: KubeObject): Fault[] {
  // manifest/unknown-kind reports a slip in the core group.
  const isSlip = !groupOf(object.apiVersion) && resembles(object.kind, 'Secret');
  if (object.kind !== 'Secret' && !isSlip)
    return [[Field.of(object, 'kind'), 'must be Secret, as the rest is that of one']];
  return object.apiVersion === 'v1' ? [] : [[Field.of(object, 'apiVersion'), 'must be v1']];
}

function hiddenKeys(object: KubeObject): Fault[] {
  const fault = `has a key that is no name, or has no value, so it may be a part of a secret. ${QUOTE_IT}, with a space after the colon`;
  return secretsOf(object).spots.flatMap(({ type, path }) =>
    type === 'KEYS' ? [[Field.of(object, ...path), fault] as const] : [],
  );
}

function strayFields(object: KubeObject): Fault[] {
  const others = (parent: Field, known: readonly string[]): [string, Field][] =>
    shownEntries(parent).filter(([key]) => !known.includes(key) && !key.startsWith('$'));
  const dataIn = (...path: string[]): [string, Field][] =>
    shownEntries(Field.of(object, ...path)).filter(([key]) => isDataKey(key));
  const inSpec = dataIn('spec');
  return [
    ...others(Field.of(object), inSpec.length > 0 ? [...SECRET_FIELDS, 'spec'] : SECRET_FIELDS),
    ...others(Field.of(object, 'metadata'), [...METADATA_FIELDS, 'labels', 'annotations']),
    ...inSpec,
    ...dataIn('metadata', 'labels'),
    ...dataIn('metadata', 'annotations'),
  ].map(([key, field]) => {
    if (field.path.length > 1 && isDataKey(key)) return [field, 'belongs at the top level, beside metadata'];
    const hint = didYouMean(key, SECRET_FIELDS).slice(0, -1).replace('Did you mean', 'It may be a slip for');
    return [field, `is not a field of a Secret.${hint || ' Its keys are indented under data or stringData'}`];
  });
}

function valueFaults(object: KubeObject): Fault[] {
  const type = Field.of(object, 'type');
  const maps = ['data', 'stringData'].map((key) => Field.of(object, key)).filter(({ exists }) => exists);
  return [
    ...(isSecretValue(type) ? [[type, 'is no type. Check the indentation of the line below'] as const] : []),
    ...maps.flatMap((map): Fault[] => {
      if (!map.record()) return [[map, 'must be a map, with a colon and a space after each key']];
      return shownEntries(map).flatMap(([, field]): Fault[] => {
        if (!field.exists) return [[field, NO_VALUE]];
        const text = field.text();
        if (text === undefined) return [[field, `must be text. ${QUOTE_IT}`]];
        const isEncoded =
          map.path[0] !== 'data' || BASE64.test(text.replace(/[\r\n]/g, '')) || FILLED_IN_LATER.test(text);
        return isEncoded ? [] : [[field, 'is not base64. Plain text goes under stringData']];
      });
    }),
  ];
}

/** The `bgp/` findings report the rest of an FRRConfiguration's shape. */
function passwordFaults(parent: Field): Fault[] {
  const isMetalLbPeer = parent.object.kind === 'BGPPeer' && groupOf(parent.object.apiVersion) === 'metallb.io';
  return [
    ...parent.items().flatMap(passwordFaults),
    ...shownEntries(parent).flatMap(([key, field]): Fault[] => {
      if (!isPasswordKey(key)) return passwordFaults(field);
      if (!field.exists) return [[field, NO_VALUE]];
      if (!isMetalLbPeer) return [];
      if (formatPath(field.path) !== 'spec.password')
        return [[field, 'is not read. The password goes in spec.password']];
      return field.text() === undefined ? [[field, `must be text. ${QUOTE_IT}`]] : [];
    }),
  ];
}

function shownEntries(parent: Field): [string, Field][] {
  return parent.entries().filter(([, field]) => !isSecretKey(field));
}
