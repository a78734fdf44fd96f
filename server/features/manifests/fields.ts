import { perObject } from '../../../common/collections.ts';
import { Field, withValueAt } from '../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf } from '../../../common/object.ts';
import type { Check } from '../../model/checks.ts';
import type { Finding } from '../../model/findings.ts';
import { isSecretKey } from '../../model/secrets/secrets.ts';
import { report } from './catalogue.ts';
import { COMMON_FIELDS, KNOWN_FIELDS } from './known-fields.ts';
import { slipFor } from './spelling.ts';
import { type ValueType, wrongTypes } from './value-types.ts';

const NAMES_BY_KIND = new Map(
  Object.entries(KNOWN_FIELDS).map(([kind, fields]) => [
    kind,
    new Map(Object.entries({ ...COMMON_FIELDS, ...fields }).map(([path, names]) => [path, typesByName(names)])),
  ]),
);

function typesByName(names: string): ReadonlyMap<string, ValueType | undefined> {
  return new Map(names.split(' ').map((entry) => entry.split(':') as [string, ValueType | undefined]));
}

export const fieldCheck: Check = {
  units: () => [...NAMES_BY_KIND.keys()],
  run: (snapshot, kind) => snapshot.list(kind).flatMap(faultsIn),
};

const faultsIn = perObject((object: KubeObject): Finding[] => {
  const namesAt = NAMES_BY_KIND.get(kindIdOf(object));

  function visit(parent: Field, place: string): Finding[] {
    const names = namesAt?.get(place);
    if (!names) return [];
    if (Array.isArray(parent.value)) return parent.items().flatMap((item) => visit(item, place));
    return parent.entries().flatMap(([key, field]) => {
      const here = place ? `${place}.${key}` : key;
      if (names.has(key)) return [...wrongTypes(field, names.get(key), here), ...visit(field, here)];
      if (isSecretKey(field)) return [];
      const meant = slipFor(key, [...names.keys()]);
      if (meant && !parent.at(meant).exists) return [misspelling(field, meant, here)];
      // Elsewhere, an unknown name may be newer than our lists. The fields of metadata are all known.
      return place === 'metadata' ? strayMetadata(field, key) : [];
    });
  }

  return visit(Field.of(object), '');
});

function strayMetadata(field: Field, key: string): Finding[] {
  // A key such as `$patch` is a directive to kustomize.
  if (field.object.metadata.uid || key.startsWith('$')) return [];
  const message = `${describeObject(field.object)} has no field "${key}" in its metadata. Check its indentation, or make it an annotation.`;
  return [report('manifest/unknown-field', field, { message, subject: `metadata.${key}` })];
}

function misspelling(field: Field, meant: string, subject: string): Finding {
  const { object, path, value } = field;
  const renamed = withValueAt(withValueAt(object, path, undefined), [...path.slice(0, -1), meant], value);
  // Another namespace would make it another object, and leave this one in place.
  const fixes =
    meant === 'namespace' && path[0] === 'metadata'
      ? []
      : [
          {
            title: `Rename it to ${meant}`,
            description: `Keeps the value of "${path.at(-1)}".`,
            objects: [renamed],
            deletions: [],
          },
        ];
  const message = `${describeObject(object)} has no field "${path.at(-1)}" here. Did you mean "${meant}"?`;
  return report('manifest/unknown-field', field, { message, subject, fixes });
}
