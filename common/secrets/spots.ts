import { isBgpKind, isMeantForBgp, spotsInBgp, spotsInMetalLbText } from './bgp-spots.ts';
import { MASK, maskFrrText } from './mask.ts';
import { isDataKey, isMeantAsSecret, isSecretKind, spotsInData, spotsInSecret } from './secret-spots.ts';
import { type Fields, hiddenValue, isFields, type Path, type Spot } from './spot.ts';

export interface Secrets {
  readonly spots: readonly Spot[];
  /** What the manifest is or contains, even with no spot: the text of one can hold more than YAML reads from it. */
  readonly holders: ReadonlySet<'SECRET' | 'BGP'>;
}

/** What may not be shown of a manifest, and of the objects within it, such as a List's. */
export function secretsIn(manifest: unknown): Secrets {
  const holders = new Set<'SECRET' | 'BGP'>();

  function visit(value: unknown, path: Path, impliedKind?: string): Spot[] {
    if (typeof value === 'string')
      return holdsManifest(value, path) ? hiddenValue(value, path) : spotsInMetalLbText(value, path);
    if (Array.isArray(value)) return value.flatMap((item, index) => visit(item, [...path, index], impliedKind));
    if (!isFields(value) || value.kind === 'CustomResourceDefinition') return [];
    const typed = { kind: impliedKind, ...value };
    const isObject = path.length === 0 || isEmbeddedObject(typed);
    // The items of a SecretList do not repeat their kind.
    const itemKind = /^(.*)List$/i.exec(`${value.kind}`)?.[1];
    if (isObject && !(itemKind !== undefined && 'items' in value)) {
      if (isMeantAsSecret(typed)) {
        holders.add('SECRET');
        return spotsInSecret(value, path);
      }
      if (isMeantForBgp(typed)) {
        holders.add('BGP');
        return spotsInBgp(typed, path);
      }
    }
    return Object.entries(value).flatMap(([key, member]) => {
      if (key !== 'stringData') return visit(member, [...path, key], key === 'items' ? itemKind : undefined);
      holders.add('SECRET');
      return spotsInData(member, [...path, key]);
    });
  }

  return { spots: visit(manifest, []), holders };
}

/** As opposed to a reference, such as `{kind: Secret, name: tls}`. */
function isEmbeddedObject(fields: Fields): boolean {
  if (!fields.kind) return 'metadata' in fields && 'apiVersion' in fields;
  if ('metadata' in fields) return true;
  return isSecretKind(fields.kind) ? Object.keys(fields).some(isDataKey) : isBgpKind(fields.kind) && 'spec' in fields;
}

/** Text that is itself a manifest with secrets: an annotation's JSON copy, or a Secret that a block has swallowed. */
function holdsManifest(text: string, path: Path): boolean {
  if (/^\s*\{\s*"/.test(text) && text.includes('"kind"')) {
    try {
      return secretsIn(JSON.parse(text)).spots.length > 0;
    } catch {
      return /"kind":\s*"secret"|"stringData"/i.test(text);
    }
  }
  const indent = /^([ \t]*)kind: ["']?secrets?["']?\s*$/im.exec(text)?.[1];
  if (indent !== undefined && new RegExp(`^${indent}(string)?data:`, 'im').test(text)) return true;
  // What stands for such text must be a spot too, to get it back.
  return text === MASK && path.length > 0;
}

/** A name is shown wherever its object is, so it cannot be masked when the next line has run into it. */
export function runOnName(object: unknown): Path | undefined {
  if (!isFields(object) || !(isMeantAsSecret(object) || isMeantForBgp(object))) return undefined;
  const { name, generateName, namespace } = isFields(object.metadata) ? object.metadata : ({} as Fields);
  const names: [Path, unknown][] = [
    [['apiVersion'], object.apiVersion],
    [['kind'], object.kind],
    [['metadata', 'name'], name],
    [['metadata', 'generateName'], generateName],
    [['metadata', 'namespace'], namespace],
  ];
  return names.find(([, text]) => typeof text === 'string' && /\s/.test(text.replace(/\{\{.*?\}\}/g, '')))?.[0];
}

/** A copy with something else in one spot. In place of hidden keys goes one masked entry, or the entries given. */
export function withSpot<Root>(root: Root, spot: Spot, replace: (written: unknown) => unknown): Root {
  function rebuilt(value: unknown, [step, ...rest]: Path): unknown {
    if (Array.isArray(value) && typeof step === 'number') return value.with(step, rebuilt(value[step], rest));
    const fields = value as Fields;
    if (step !== undefined) return { ...fields, [step]: rebuilt(fields[step], rest) };
    if (spot.type !== 'KEYS') return replace(value);
    const entries = replace(value);
    const kept = Object.entries(fields).filter(([key]) => !spot.keys.includes(key));
    return { ...Object.fromEntries(kept), ...(isFields(entries) ? entries : { [MASK]: entries }) };
  }
  return rebuilt(root, spot.path) as Root;
}

export function withMasks<Root>(root: Root, spots: readonly Spot[]): Root {
  return spots.reduce(
    (masked, spot) =>
      withSpot(masked, spot, (written) => (spot.type === 'FRR_TEXT' ? maskFrrText(`${written}`) : MASK)),
    root,
  );
}
