import { groupBy, perObject } from '../../../../common/collections.ts';
import { Field, type Origin, withValueAt } from '../../../../common/field.ts';
import { canonicalJson } from '../../../../common/json.ts';
import {
  describeObject,
  type KindId,
  type KubeObject,
  type Labels,
  namespaceOf,
  refOf,
} from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Gap } from '../../../model/gap.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { readLabelSelector, type Selector, selects } from '../../../model/kube/selector.ts';
import { whyMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { anything, list, map, type Shape } from '../../bgp/validate/shapes.ts';
import { placeOf, quoted } from '../../bgp/wording.ts';
import { type MetalLbCode, report } from '../catalogue.ts';

/** One of MetalLB's objects, as its speaker reads it. */
export interface Read {
  readonly object: KubeObject;
  readonly name: string;
  readonly spec: Field;
  /** Any of these makes a speaker that reads the object refuse its whole configuration. */
  readonly faults: readonly Finding[];
  readonly gaps: readonly Gap[];
}

/** Any of them may match, and an empty list matches everything. */
export type Selectors = readonly Selector[];

export const SELECTORS: Shape = list(map({ matchLabels: anything, matchExpressions: list(anything) }));

export function anySelects(selectors: Selectors, labels: Labels | undefined): boolean {
  return selectors.length === 0 || selectors.some((selector) => selects(selector, labels));
}

/** Whether a renderer has yet to fill in part of its spec. A password may look so by chance. */
export const holdsVariable = perObject((object: KubeObject): boolean =>
  hasPlaceholder(JSON.stringify(withValueAt(object.spec ?? {}, ['password'], undefined))),
);

/** A finding that names its object, and stays the same when lists are reordered. */
export function faultAt(code: MetalLbCode, origin: Origin, clause: string, other?: Origin): Finding {
  return report(code, origin, {
    message: `In ${describeObject(origin.object)}, ${clause}`,
    subject: `${placeOf(origin)}${other ? `, against ${other.object.metadata.name}` : ''}`,
    related: other ? [other] : [],
  });
}

/** Collects what is wrong with one object while it is read. */
export class Reading {
  readonly spec: Field;
  readonly #code: MetalLbCode;
  readonly #faults: Finding[] = [];
  readonly #gaps: Gap[] = [];

  /** `code` is that of a fault with none of its own. */
  constructor(object: KubeObject, code: MetalLbCode, shape: Shape) {
    this.spec = Field.of(object, 'spec');
    this.#code = code;
    if (holdsVariable(object)) this.#gap('NOT_RENDERED', 'holds a variable that is not filled in');
    // manifest/unknown-field reports a misspelt name.
    if (this.spec.exists)
      shape(this.spec, (kind, field, text) => kind !== 'bgp/unknown-field' && this.fault(field, text));
  }

  /** A value that is still to be filled in has no fault yet. */
  fault(field: Field, clause: string, code = this.#code, other?: Origin): void {
    if (!hasPlaceholder(JSON.stringify(field.value ?? null))) this.#faults.push(faultAt(code, field, clause, other));
  }

  refuseRepeats(listField: Field): void {
    for (const [, repeat] of groupBy(listField.items(), ({ value }) => canonicalJson(value)).values()) {
      const what = repeat?.record() ? 'a selector' : quoted(repeat?.value);
      if (repeat) this.fault(repeat, `${listField.path.at(-1)} lists ${what} twice.`);
    }
  }

  selectors(listField: Field): Selectors {
    this.refuseRepeats(listField);
    return listField.items().flatMap((item) => {
      for (const term of item.at('matchExpressions').items()) this.refuseRepeats(term.at('values'));
      const read = readLabelSelector(item);
      if ('selector' in read) return [read.selector];
      this.fault(read.field, `${listField.path.at(-1)} cannot be read: ${read.fault}.`, 'metallb/invalid-selector');
      return [];
    });
  }

  /** For a name that nothing in view has. It is a fault unless something out of view may have it. */
  missing(snapshot: Snapshot, field: Field, kind: KindId, what: string, known: Iterable<string>): void {
    const name = field.text() ?? '';
    const why = whyMayExist(snapshot, kind, namespaceOf(field.object), name);
    if (why) this.#gap('NOT_READ', `names the ${what} ${quoted(name)}, which is not in view: ${why}`);
    else
      this.fault(
        field,
        `the ${what} ${quoted(name)} does not exist.${didYouMean(name, known)}`,
        'metallb/reference-not-found',
      );
  }

  /** Call it last. */
  result(): Read {
    const { object } = this.spec;
    return { object, name: object.metadata.name, spec: this.spec, faults: this.#faults, gaps: this.#gaps };
  }

  #gap(cause: Gap['cause'], predicate: string): void {
    const { object } = this.spec;
    this.#gaps.push({ cause, reason: `${describeObject(object)} ${predicate}.`, object: refOf(object) });
  }
}
