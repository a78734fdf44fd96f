// Prepares two renderings for comparison. What is not rendered on one side is left out of both, so it never shows as deletions.
import { type KubeObject, keyOf, kindIdOf, refOf } from '../../../common/object.ts';
import type { Gap } from '../../model/gap.ts';
import { fileOf } from '../../model/provenance.ts';
import type { Settings } from '../../model/snapshot/settings.ts';
import { ARGO_OBJECT, isDeployer, type Part } from '../../stores/rendering/deploy.ts';
import { textOf } from '../../stores/rendering/files.ts';
import { flatReading } from '../../stores/repository/render-root.ts';
import { describePart, gapsOfPart, type Rendering, snapshotOf } from '../../stores/repository/rendering.ts';
import { changedFields, type FieldChange } from '../accounting/changed-fields.ts';
import { isEveryday } from '../accounting/fields.ts';
import type { Side } from './changed-files.ts';

/** Two states, with what comparing their objects cannot show. */
export interface Sides {
  readonly name: string;
  readonly old: Side;
  readonly proposed: Side;
  readonly gaps: readonly Gap[];
  readonly notes: readonly string[];
  /** The keys of the objects that count only by what is rendered from them. */
  readonly rendered: ReadonlySet<string>;
  /** Nothing differs, so there is nothing to analyse. */
  readonly isSame: boolean;
}

const SOURCE_KIND = /\.source\.(toolkit|extensions)\.fluxcd\.io$/;

interface Placed {
  readonly id: string;
  readonly part: Part;
  readonly rendering: Rendering;
}

/** Each side is an environment and the other parts of its cluster, or nothing. */
export function renderedSides(
  name: string,
  old: readonly Rendering[],
  proposed: readonly Rendering[],
  settings: Settings,
): Sides {
  const [before, after] = [placed(old), placed(proposed)];
  const withheld = withheldAmong([...before.values(), ...after.values()]);
  const isHeld = (part: Part, rendering: Rendering): boolean =>
    withheld.has(idOf(part, rendering, old.includes(rendering) ? old : proposed));
  const ids = [...new Set([...before.keys(), ...after.keys()])];
  const isOwn = (id: string): boolean => id.startsWith(' ');
  const changed = ids.filter(
    (id) => isOwn(id) && !withheld.has(id) && !sameObjects(before.get(id)?.part.objects, after.get(id)?.part.objects),
  );
  // What lies below a part that is not rendered on the other side has neither come nor gone.
  const isBelowGap = (id: string): boolean => {
    const { parent } = (after.get(id) ?? (before.get(id) as Placed)).part;
    return !(before.has(id) && after.has(id)) && parent !== undefined && withheld.has(` ${parent.key}`);
  };
  const gaps = ids
    .filter((id) => isOwn(id) && !isBelowGap(id))
    .flatMap((id) => changedGaps(before.get(id), after.get(id), withheld.has(id)));
  const sides = [old, proposed].map((renderings) => sideOf(renderings, isHeld, settings)) as [Side, Side];
  const parts = [...before.values(), ...after.values()].map(({ part }) => part);
  const isSameInput = (id: string): boolean =>
    before.get(id)?.part.ledger.digest() === after.get(id)?.part.ledger.digest();
  const hasOtherValues = (id: string): boolean => {
    const [was, is] = [before.get(id)?.part, after.get(id)?.part];
    return isOwn(id) && !!was && !!is && changedValues(was, is).length > 0;
  };
  return {
    name,
    old: sides[0],
    proposed: sides[1],
    gaps,
    notes: [...new Set(changed.flatMap((id) => [...((after.get(id) ?? before.get(id))?.part.ledger.notes ?? [])]))],
    rendered: new Set([
      ...parts.flatMap(({ ledger }) => [...ledger.used]),
      ...parts.flatMap(({ objects }) =>
        objects.filter((it) => isDeployer(it) || SOURCE_KIND.test(kindIdOf(it))).map(keyOf),
      ),
    ]),
    // Plain manifests have unread files and problems besides their objects.
    isSame:
      changed.length + gaps.length === 0 &&
      ![...withheld].some(hasOtherValues) &&
      (![...old, ...proposed].some(({ environment }) => environment.type === 'MANIFESTS') || isSameInput(' root')),
  };
}

/** The environment's own parts have no name in front, as it may have been renamed. */
function idOf(part: Part, rendering: Rendering, [own]: readonly Rendering[]): string {
  return `${rendering === own ? '' : rendering.environment.name} ${part.key}`;
}

function placed(renderings: readonly Rendering[]): Map<string, Placed> {
  const all = renderings.flatMap((rendering) =>
    rendering.parts.map((part) => ({ id: idOf(part, rendering, renderings), part, rendering })),
  );
  return new Map(all.map((it) => [it.id, it]));
}

/** The parts with an obstacle, all that they deploy on the other side, and all that takes values from those. */
function withheldAmong(all: readonly Placed[]): Set<string> {
  const ids = new Set(all.filter(({ part }) => part.obstacle).map(({ id }) => id));
  for (let known = 0; known < ids.size; ) {
    known = ids.size;
    const made = new Set(all.filter(({ id }) => ids.has(id)).flatMap(({ part }) => part.objects.map(keyOf)));
    for (const { id, part } of all) {
      const isBelow = part.parent !== undefined && ids.has(id.slice(0, -part.key.length) + part.parent.key);
      // A root that deploys itself has the same objects as that deployer.
      const needed = part.deployer ? [part.key, ...part.ledger.used] : part.objects.map(keyOf);
      if (isBelow || needed.some((key) => made.has(key))) ids.add(id);
    }
  }
  return ids;
}

function sameObjects(a: readonly KubeObject[] = [], b: readonly KubeObject[] = []): boolean {
  return a.length === b.length && JSON.stringify(a) === JSON.stringify(b);
}

function changedGaps(was: Placed | undefined, is: Placed | undefined, isWithheld: boolean): Gap[] {
  const blocked = [is, was].find((side) => side?.part.obstacle);
  if (!blocked) return is && !isWithheld ? changedUnknowns(was, is) : [];
  const doubt = doubtAbout(was, is);
  if (!doubt) return [];
  return gapsOfPart(blocked.part, blocked.rendering).map(({ fails, reason, ...gap }) => ({
    ...gap,
    reason: `${reason} ${doubt}`,
  }));
}

/** For a part with an obstacle on at least one side: a sentence that says why the change is undecided, if it is. */
function doubtAbout(was: Placed | undefined, is: Placed | undefined): string | undefined {
  if (!was || !is) return `It is ${was ? 'removed' : 'added'}, with an effect that is not known.`;
  if (!was.part.obstacle) return 'It rendered before this change, whose effect on it is not known.';
  if (!is.part.obstacle) return 'That was before this change, so there is nothing to compare it with.';
  if (hidesDeployers(is)) return 'Which files it deploys is not known, so the change was not compared there.';
  return hasEverydayInputs(was.part, is.part) ? undefined : 'Its inputs change, with an effect that is not known.';
}

/** For want of a program, the deployers that it would print are unseen, and so are the files that they read. */
export function hidesDeployers({ part, rendering }: Omit<Placed, 'id'>): boolean {
  if (!part.obstacle?.details.lacksProgram) return false;
  if (!part.deployer) return ['FLUX', 'ARGO_CD'].includes(rendering.environment.type);
  return [...part.ledger.files].some((file) => ARGO_OBJECT.test(textOf(file)));
}

/** Whether the inputs are the same, or differ only in values such as an image, which need no chart to be judged. */
function hasEverydayInputs(was: Part, is: Part): boolean {
  if (was.ledger.digest() !== is.ledger.digest()) return false;
  const changes = changedValues(was, is);
  // A change may be what makes a failing build fail, or stop failing.
  if ([was, is].some(({ obstacle }) => obstacle?.details.fails)) return changes.length === 0;
  const owners = [was, is].flatMap(({ deployer }) => deployer ?? []);
  return changes.every((change) => isEveryday(change, owners));
}

function changedValues({ ledger: was }: Part, { ledger: is }: Part): FieldChange[] {
  return [...new Set([...was.values.keys(), ...is.values.keys()])].flatMap((key) =>
    changedFields({ values: was.values.get(key) }, { values: is.values.get(key) }),
  );
}

function changedUnknowns(was: Placed | undefined, { part, rendering }: Placed): Gap[] {
  const [before, after] = [was?.part.ledger.unknowns ?? new Map(), part.ledger.unknowns];
  const place = {
    cause: 'NOT_RENDERED',
    object: part.deployer && refOf(part.deployer),
    file: part.deployer && fileOf(part.deployer),
  } as const;
  const name = describePart(part, rendering);
  const lost = [...before.values()].filter((it) => it.isDocument && !after.has(it.id));
  const changed = [...after.values()].filter(({ id, digest, mattersWhenNew }) =>
    before.has(id) ? before.get(id)?.digest !== digest : mattersWhenNew,
  );
  return [...changed, ...lost].map(({ reason, remedy }) => ({
    ...place,
    remedy,
    reason: `${name} ${reason}, and the change touches it.`,
  }));
}

function sideOf(renderings: readonly Rendering[], isHeld: Parameters<typeof snapshotOf>[1], settings: Settings): Side {
  const [own] = renderings;
  const flat =
    own?.environment.type === 'MANIFESTS'
      ? flatReading(own.repository, own.environment)
      : { files: [], data: [], passedOver: [] };
  return {
    ...flat,
    snapshot: snapshotOf(renderings, isHeld).withSettings(settings),
    prefix: own?.repository.prefix ?? '',
  };
}
