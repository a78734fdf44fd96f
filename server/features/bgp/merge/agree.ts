import { Field, type FieldPath, formatPath, type Origin, withValueAt } from '../../../../common/field.ts';
import { describeObject } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { authoredOrigin } from '../../../model/provenance.ts';
import type { BgpCode } from '../catalogue.ts';
import { generatorOf } from '../generator.ts';
import type { Setting } from '../validate/entries.ts';
import { reportAt } from '../wording.ts';
import type { Sourced } from './merged.ts';

/** Two entries that cannot be merged. */
export interface Conflict extends Finding {
  /** What they disagree on: `holdTime`. */
  readonly fieldName: string;
  /** Whose it is: `neighbour 192.0.2.1`. */
  readonly owner: string;
  /** The first is the finding's origin. Only a folded conflict has more than two. */
  readonly sides: readonly ConflictSide[];
}

export interface ConflictSide {
  readonly origin: Origin;
  readonly value: string;
  /** The field is left out, and the value is what that implies. */
  readonly isDefault: boolean;
}

export function isConflict(finding: Finding): finding is Conflict {
  return 'sides' in finding;
}

export function settingOf({ fieldName, owner }: Pick<Conflict, 'fieldName' | 'owner'>): string {
  return `${fieldName} of ${owner}`;
}

/** How the entries of one router, neighbour or profile must agree on one field. */
export interface Rule<Value> {
  readonly code: BgpCode;
  readonly name: string;
  /** What leaving it out stands for. Without this, an entry that leaves it out accepts what the others say. */
  readonly implied?: Value;
  readonly show?: (value: Value, field: Field) => string;
  /** The fields to copy so that `to` agrees with `from`, both being parents of the field. By default, just that one. */
  readonly copies?: (from: Field, to: Field) => readonly FieldPath[];
}

/** Gives the value that the settings share, or nothing if that is the implied one. */
export type Agree = <Value>(rule: Rule<Value>, settings: readonly Setting<Value>[]) => Sourced<Value> | undefined;

/**
 * Past this many entries, each is reported against only the first that differs, to avoid a quadratic number of
 * findings.
 */
const MAX_ENTRIES_PAIRED_FULLY = 12;

/** Compares settings of `owner` (`neighbour 192.0.2.1`), and adds each disagreement to `conflicts`. */
export function agreeOn(owner: string, conflicts: Finding[]): Agree {
  return (rule, settings) => {
    const stated = settings.filter(({ value, isUnknown }) => !isUnknown && (value ?? rule.implied) !== undefined);
    const meaningOf = ({ value }: Setting<unknown>): unknown => value ?? rule.implied;
    const isAlone = (one: Setting<unknown>): boolean =>
      !stated.some((it) => it !== one && meaningOf(it) === meaningOf(one));
    for (const [a, b] of differingPairs(stated, meaningOf)) conflicts.push(conflictOf(rule, owner, [a, b], isAlone));
    const value = stated[0]?.value;
    if (value === undefined || value === rule.implied) return undefined;
    return { value, origins: stated.filter((one) => one.value === value).map(({ field }) => field) };
  };
}

function differingPairs<Item>(items: readonly Item[], meaningOf: (item: Item) => unknown): [Item, Item][] {
  if (items.every((item) => meaningOf(item) === meaningOf(items[0] as Item))) return [];
  const differing = (item: Item, others: readonly Item[]): Item[] =>
    others.filter((other) => meaningOf(other) !== meaningOf(item));
  if (items.length <= MAX_ENTRIES_PAIRED_FULLY) {
    return items.flatMap((item, index) =>
      differing(item, items.slice(0, index)).map((other): [Item, Item] => [other, item]),
    );
  }
  const [first, ...rest] = items as [Item, ...Item[]];
  const rival = differing(first, rest)[0] as Item;
  return rest.map((item) => [meaningOf(item) === meaningOf(first) ? rival : first, item]);
}

function conflictOf<Value>(
  rule: Rule<Value>,
  owner: string,
  [earlier, later]: readonly [Setting<Value>, Setting<Value>],
  isAlone: (setting: Setting<Value>) => boolean,
): Conflict {
  // The finding goes on the side that a person can edit.
  const [own, other] =
    generatorOf(later.field.object) && !generatorOf(earlier.field.object) ? [earlier, later] : [later, earlier];
  const sideOf = ({ field, value }: Setting<Value>): ConflictSide => {
    const meaning = (value ?? rule.implied) as Value;
    return {
      origin: field,
      value: rule.show?.(meaning, field) ?? `${meaning === '' ? 'none' : meaning}`,
      isDefault: !field.exists,
    };
  };
  const sides = [sideOf(own), sideOf(other)] as const;
  const setting = settingOf({ fieldName: rule.name, owner });
  const partner = authoredOrigin(other.field).object.metadata;
  // To copy the odd one out would only set an entry against those that it agrees with now.
  const givingWay = (target: Setting<Value>, source: Setting<Value>): Fix[] =>
    isAlone(source) && !isAlone(target) ? [] : fixFor(rule, target.field, source.field, sideOf(source));
  const finding = reportAt(rule.code, own.field, describeConflict(setting, sides), {
    subject: `${setting}, against ${partner.namespace}/${partner.name}`,
    related: [other.field],
    fixes: [...givingWay(own, other), ...givingWay(other, own)],
  });
  return { ...finding, fieldName: rule.name, owner, sides };
}

function describeConflict(setting: string, sides: readonly [ConflictSide, ConflictSide]): string {
  const authored = (side: ConflictSide): ConflictSide => ({ ...side, origin: authoredOrigin(side.origin) });
  const [own, other] = [authored(sides[0]), authored(sides[1])];
  const isOneObject = own.origin.object === other.origin.object;
  const says = ({ origin, value, isDefault }: ConflictSide): string =>
    `${isOneObject ? formatPath(origin.path) : describeObject(origin.object)} has ${value}${isDefault ? ' (the implied default)' : ''}`;
  const generated = [...new Set([own.origin.object, other.origin.object])].map((object) => {
    const generator = generatorOf(object);
    return generator ? ` ${object.metadata.name} is generated by ${generator.name}. ${generator.advice}` : '';
  });
  const parties = isOneObject ? `Two entries of ${describeObject(own.origin.object)}` : 'Two configurations';
  return `${parties} disagree on the ${setting}: ${says(own)}, but ${says(other)}.${generated.join('')}`;
}

function fixFor<Value>(rule: Rule<Value>, target: Field, source: Field, { value }: ConflictSide): Fix[] {
  const parentOf = ({ object, path }: Field): Field => Field.of(object, ...path.slice(0, -1));
  const [from, to] = [parentOf(source), parentOf(target)];
  const paths = rule.copies?.(from, to) ?? [target.path.slice(-1)];
  if (paths.length === 0 || generatorOf(target.object)) return [];
  const edited = paths.reduce(
    (object, path) => withValueAt(object, [...to.path, ...path], from.at(...path).value ?? undefined),
    target.object,
  );
  const title = `Use ${value} in ${target.object.metadata.name}`;
  const description = `Gives ${describeObject(target.object)} the ${listed(paths.map(formatPath))} that ${authoredOrigin(source).object.metadata.name} has.`;
  return [{ title, description, objects: [edited], deletions: [] }];
}

/** The `copies` of a rule that has no fix, since copying the other side's value would not resolve it. */
export const NO_FIX = (): FieldPath[] => [];
