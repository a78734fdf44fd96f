import { posix } from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import { sameJson } from '../../../common/json.ts';
import { authoredPart, describeObject, type KubeObject, refOf } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import type { Gap } from '../../model/gap.ts';
import { IGNORE_FILE } from '../../model/manifests/tool-settings.ts';
import type { OtherDefinition, UnreadCause, UnreadFile } from '../../model/manifests/unread.ts';
import { fileOf } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { meaningOf, withoutEverydayFields } from './file-meaning.ts';

/** What `diff` read of one side. */
export interface Side {
  readonly snapshot: Snapshot;
  /** The names of the files that were read as manifests. */
  readonly files: readonly string[];
  /** Of those that were passed over, the names of YAML and JSON files whose purpose we do not know. */
  readonly data: readonly string[];
  readonly passedOver: readonly {
    readonly file: string;
    readonly reason?: string;
    readonly text: string | undefined;
  }[];
  /** The path that was read, as the names of its files start with it. */
  readonly prefix: string;
}

const WITH_HELM = 'Compare what `helm template` prints for each side.';
const WITH_KUSTOMIZE = 'Compare the rendered kustomizations with `diff -k`.';
const ENCRYPTED = ['NOT_READ', 'is encrypted', 'Compare decrypted copies.'] as const;

const EXPLANATIONS: Readonly<Record<UnreadCause, readonly [cause: Gap['cause'], what: string, remedy: string]>> = {
  TEMPLATE: ['NOT_RENDERED', 'is a template that was not rendered', WITH_HELM],
  CHART: ['NOT_RENDERED', 'names charts that were not rendered', WITH_HELM],
  VALUES: ['NOT_RENDERED', 'may hold values for something that was not rendered', 'Compare what is rendered from it.'],
  KUSTOMIZATION: ['NOT_RENDERED', 'is a kustomization that was not rendered', WITH_KUSTOMIZE],
  PATCH: ['NOT_RENDERED', 'is a patch that was not applied', WITH_KUSTOMIZE],
  PROGRAM: ['NOT_RENDERED', 'is a program that was not run', 'Compare what it prints for each side.'],
  TOOL_INPUT: ['NOT_RENDERED', 'is the input of a tool that was not run', 'Compare the manifests that the tool makes.'],
  ENCRYPTED,
  ENCRYPTED_SECRET: ENCRYPTED,
  UNREADABLE: ['NOT_READ', 'cannot be read', 'Correct it: `signalbox check FILE` names the line.'],
};

/** One gap for each changed, added or removed file that was not read or rendered, and could bear on traffic. */
export function fileGaps(old: Side, proposed: Side): Gap[] {
  return [
    ...unreadChanges(old, proposed),
    ...hiddenChanges(old, proposed),
    ...ignoreFileChanges(old, proposed),
    ...brokenListings(old, proposed),
  ];
}

export function nameWithin({ prefix }: Side, file: string): string {
  return file === prefix || file.startsWith(`${prefix}/`) ? file.slice(prefix.length + 1) : file;
}

function unreadChanges(old: Side, proposed: Side): Gap[] {
  const [before, after] = [unreadByName(old), unreadByName(proposed)];
  const [oldPaths, newPaths] = [pathsOf(old), pathsOf(proposed)];
  return sortedUnique([...before.keys(), ...after.keys()]).flatMap((name) => {
    const [was, is] = [before.get(name) ?? [], after.get(name) ?? []];
    const isReportedPath = (entry: string): boolean => {
      const path = posix.join(posix.dirname(name), entry).replace(/\/$/, '');
      return oldPaths.has(path) !== newPaths.has(path);
    };
    const meanings = (parts: readonly UnreadFile[]): string[] =>
      parts.map((part) => meaningOf(part, isReportedPath)).filter(Boolean);
    const subject = is[0] ?? was[0];
    if (!subject || sameContent(was, is) || sameJson(meanings(was), meanings(is))) return [];
    const [cause, what, remedy] = EXPLANATIONS[subject.why];
    const act = actOn(oldPaths.has(name), newPaths.has(name));
    return { cause, file: subject.file, reason: `${name || subject.file} ${act}. It ${what}.`, remedy };
  });
}

/** A file that goes, or is renamed, while a kustomization still names it: the build fails, whatever the objects say. */
function brokenListings(old: Side, proposed: Side): Gap[] {
  const [oldPaths, newPaths] = [pathsOf(old), pathsOf(proposed)];
  const kustomizations = proposed.snapshot.unreadFiles().filter(({ why }) => why === 'KUSTOMIZATION');
  return kustomizations.flatMap(({ file, text }) => {
    const name = nameWithin(proposed, file);
    const words = text.replace(/(^|\s)#.*/g, '').match(/[^\s,[\]{}"'=]+/g) ?? [];
    const paths = words.map((word) => posix.join(posix.dirname(name), word).replace(/\/$/, ''));
    const lost = sortedUnique(paths.filter((path) => oldPaths.has(path) && !newPaths.has(path)));
    if (lost.length === 0) return [];
    const reason = `${name} still names ${listed(lost)}, which the change removes or renames, so its build would fail.`;
    return { cause: 'NOT_RENDERED', file, reason, remedy: 'Correct the kustomization.' };
  });
}

function actOn(wasThere: boolean, isThere: boolean): string {
  if (wasThere === isThere) return 'changes';
  return isThere ? 'is added' : 'is removed';
}

function sameContent(was: readonly UnreadFile[], is: readonly UnreadFile[]): boolean {
  const contentOf = ({ text, digest }: UnreadFile): string => digest ?? text;
  return sameJson(was.map(contentOf), is.map(contentOf));
}

function unreadByName(side: Side): Map<string, UnreadFile[]> {
  return groupBy([...side.snapshot.unreadFiles(), ...possibleValues(side)], ({ file }) => nameWithin(side, file));
}

/** Beside templates, programs or Argo CD, a data file of unknown purpose could be their input. */
function possibleValues({ snapshot, data, passedOver }: Side): UnreadFile[] {
  const hasRenderer =
    snapshot.unreadFiles().some(({ why }) => why === 'TEMPLATE' || why === 'PROGRAM') ||
    snapshot.kinds().some((kind) => /^Application(Set)?\.argoproj\.io$/.test(kind));
  const names = new Set(hasRenderer ? data : []);
  return passedOver.flatMap(({ file, text = '' }) => (names.has(file) ? { file, text, why: 'VALUES' as const } : []));
}

/** New patterns in an ignore file are a gap, or a pull request could use them to hide its other changes. */
function ignoreFileChanges(old: Side, proposed: Side): Gap[] {
  const [before, after] = [old, proposed].map((side) => {
    const files = side.passedOver.filter(({ file }) => posix.basename(file) === IGNORE_FILE);
    return new Map(files.map(({ file, text }) => [nameWithin(side, file), text?.match(/^[^#\s].*/gm) ?? []]));
  });
  return [...(after ?? [])].flatMap(([name, patterns]) => {
    if (patterns.every((pattern) => before?.get(name)?.some((known) => known === pattern))) return [];
    const reason = `${name} leaves more out than it did, and what it leaves out was not compared.`;
    return {
      cause: 'NOT_READ',
      file: posix.join(proposed.prefix, name),
      reason,
      remedy: 'Merge that change by itself.',
    };
  });
}

/** Every file of a side, and every folder that holds one. */
function pathsOf(side: Side): Set<string> {
  const names = [...side.files, ...side.passedOver.map(({ file }) => file)].map((file) => nameWithin(side, file));
  return new Set(names.flatMap((name) => name.split('/').map((_, end, steps) => steps.slice(0, end + 1).join('/'))));
}

/** Changes to a definition that was not compared, because another file defines the same object and wins. */
function hiddenChanges(old: Side, proposed: Side): Gap[] {
  const [before, after] = [othersByPlace(old), othersByPlace(proposed)];
  const hidden = [...new Map([...before, ...after])].flatMap(([place, other]) => {
    const side = after.has(place) ? proposed : old;
    const name = nameWithin(side, other.file);
    const [usedBefore, usedAfter] = [old, proposed].map(({ snapshot }) => snapshot.find(refOf(other.object)));
    const was = before.get(place)?.object ?? ifDefinedIn(old, name, usedBefore);
    const is = after.get(place)?.object ?? ifDefinedIn(proposed, name, usedAfter);
    const isReported = routeAlike(was, usedBefore) && routeAlike(is, usedAfter);
    return isReported || routeAlike(was, is) ? [] : { ...other, name, usedName: nameWithin(side, other.usedFile) };
  });
  return [...groupBy(hidden, ({ name }) => name)].map(([name, others]) => {
    const objects = listed(others.map(({ object }) => describeObject(object)));
    const used = listed(sortedUnique(others.map(({ usedName }) => usedName || 'the same file')));
    return {
      cause: 'NOT_READ',
      file: others[0]?.file,
      object: others[0] && refOf(others[0].object),
      reason: `The change to ${objects} in ${name || others[0]?.file} was not compared, as the definition in ${used} is the one that was read.`,
      remedy: "Compare one environment's folder at a time, or leave the others out with --exclude.",
    };
  });
}

function othersByPlace(side: Side): Map<string, OtherDefinition> {
  const byPlace = groupBy(side.snapshot.otherDefinitions(), ({ file, key }) => `${nameWithin(side, file)} ${key}`);
  return new Map([...byPlace].flatMap(([place, others]) => others.map((other, index) => [`${place} ${index}`, other])));
}

function ifDefinedIn(side: Side, name: string, object: KubeObject | undefined): KubeObject | undefined {
  const file = object && fileOf(object);
  return file !== undefined && nameWithin(side, file) === name ? object : undefined;
}

function routeAlike(a: KubeObject | undefined, b: KubeObject | undefined): boolean {
  if (!a || !b) return a === b;
  return sameJson(withoutEverydayFields(authoredPart(a)), withoutEverydayFields(authoredPart(b)));
}
