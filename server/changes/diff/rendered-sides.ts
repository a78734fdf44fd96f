// Prepares two renderings for comparison. What is not rendered on one side is left out of both, so it never shows as deletions.
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, keyOf, kindIdOf, refOf } from '../../../common/object.ts';
import type { Gap } from '../../model/gap.ts';
import { fileOf } from '../../model/provenance.ts';
import type { Settings } from '../../model/snapshot/settings.ts';
import { isDeployer, type Part } from '../../stores/rendering/deploy.ts';
import { flatReading } from '../../stores/repository/render-root.ts';
import { describePart, gapsOfPart, type Rendering, snapshotOf } from '../../stores/repository/rendering.ts';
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
  const gaps = ids.filter(isOwn).flatMap((id) => changedGaps(before.get(id), after.get(id), withheld.has(id)));
  const sides = [old, proposed].map((renderings) => sideOf(renderings, isHeld, settings)) as [Side, Side];
  const parts = [...before.values(), ...after.values()].map(({ part }) => part);
  const isSameInput = (id: string): boolean =>
    before.get(id)?.part.ledger.digest() === after.get(id)?.part.ledger.digest();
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
  const areBothBlocked = was?.part.obstacle && is?.part.obstacle;
  if (areBothBlocked && sameJson(was.part.ledger.digest(), is.part.ledger.digest())) return [];
  const act =
    (!was && 'It is added') ||
    (!is && 'It is removed') ||
    (areBothBlocked && 'Its inputs change') ||
    `That is ${blocked === is ? 'new' : 'no longer so'}`;
  return gapsOfPart(blocked.part, blocked.rendering).map(({ fails, reason, ...gap }) => ({
    ...gap,
    reason: `${reason} ${act}, with an effect that is not known.`,
  }));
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
