import { groupBy } from '../../../../common/collections.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { counted, listed, nearMatch } from '../../../../common/text.ts';
import type { Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import {
  formatRequirement,
  formatSelector,
  labelsOfSelector,
  labelValue,
  type Requirement,
  type Selector,
  satisfies,
  selects,
} from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isGeneratedKey, matchesTemplate } from '../generated-keys.ts';
import { LabelIndex } from '../label-index.ts';
import { namespacesWithWorkloads } from '../ownership.ts';
import { type TemplateOwner, templateIndexIn } from '../services.ts';
import { type Candidate, candidateIndexes, selectCandidates } from './candidates.ts';

const MAX_NEAR_MISSES = 5;
/** Each term costs a pass over the pods. */
const MAX_TERMS = 16;

export const MISS_CAUSES = [
  'OTHER_VALUE',
  'OTHER_KEY',
  'KEY_ABSENT',
  'EXCLUDED',
  'NOT_ON_TEMPLATE',
  'OTHER_NAMESPACE',
] as const;
export type MissCause = (typeof MISS_CAUSES)[number];

export interface NearMiss {
  readonly cause: MissCause;
  /** A sentence, with labels between backticks. */
  readonly message: string;
  readonly pods: readonly KubeObject[];
  readonly workloads: readonly KubeObject[];
  /** The selector, changed so that it would match. */
  readonly suggestion: Selector | undefined;
  /** Whether it looks like a slip, and not like another application. */
  readonly likely: boolean;
}

/**
 * The pods and templates that a selector nearly matches, the likeliest typo first. With no namespace, in all of them.
 */
export function nearMisses(snapshot: Snapshot, namespace: string | undefined, selector: Selector): NearMiss[] {
  if (selector.length === 0 || selector.length > MAX_TERMS) return [];
  const byOneTerm = selector.flatMap((term) => missesOf(snapshot, namespace, selector, term));
  const hasMatches = selectCandidates(snapshot, namespace, selector).length > 0;
  const misplaced = hasMatches
    ? []
    : [
        ...labelledInsteadOfTemplate(snapshot, namespace, selector),
        ...inOtherNamespaces(snapshot, namespace, selector),
      ];
  return [...byOneTerm, ...misplaced]
    .sort((a, b) => Number(b.likely) - Number(a.likely) || b.pods.length - a.pods.length)
    .slice(0, MAX_NEAR_MISSES);
}

/** The candidates that fail this term alone, grouped by what they have instead. */
function missesOf(
  snapshot: Snapshot,
  namespace: string | undefined,
  selector: Selector,
  term: Requirement,
): NearMiss[] {
  const others = selector.filter((other) => other !== term);
  const isOpenQuestion = ({ pod }: Candidate): boolean => !pod && isGeneratedKey(term.key);
  // If no other term asks for a label, every pod misses by this one, so only pods with a similar label are reported.
  const close = others.some(asksForLabel)
    ? [others]
    : lookAlikes(snapshot, namespace, term).map((lookAlike) => [...others, lookAlike]);
  const missing = [...new Set(close.flatMap((each) => selectCandidates(snapshot, namespace, each)))].filter(
    (candidate) => !satisfies(candidate.labels, term) && !isOpenQuestion(candidate),
  );
  const keyInstead = keyFinder(term);
  const groups = groupBy(missing, ({ labels }) => {
    const key = labelValue(labels, term.key) === undefined ? keyInstead(labels) : term.key;
    return key === undefined ? '' : `${key}=${labels[key]}`;
  });
  return [...groups].flatMap(([label, members]) => {
    const { cause, clause, replacement, likely } = explain(term, label);
    if (!likely && !others.some(asksForLabel)) return [];
    const suggestion = selector.flatMap((each) => (each === term ? replacement : [each]));
    const common = others.length > 0 ? `\`${formatSelector(others)}\` but ` : '';
    const pods = members.flatMap(({ pod }) => pod ?? []);
    const workloads = [...new Set(members.flatMap(({ workload }) => workload ?? []))];
    return { cause, message: `${subjectOf(pods, workloads)} ${common}${clause}.`, pods, workloads, suggestion, likely };
  });
}

/** Terms that the given one may be a slip for: a similar value, or the same under a similar key. */
function lookAlikes(snapshot: Snapshot, namespace: string | undefined, term: Requirement): Requirement[] {
  if (!asksForLabel(term)) return [];
  const indexes = candidateIndexes(snapshot, namespace);
  const keys = new Set(indexes.flatMap((index) => index.keys()));
  const values = [...new Set(indexes.flatMap((index) => index.valuesOf(term.key)))];
  const similar = values.filter((value) => term.values.some((wanted) => wanted !== value && alike(wanted, value)));
  return [
    { key: term.key, operator: 'In', values: similar },
    ...[...keys].filter((key) => key !== term.key && alikeKeys(term.key, key)).map((key) => ({ ...term, key })),
  ];
}

function asksForLabel({ operator }: Requirement): boolean {
  return operator !== 'NotIn' && operator !== 'DoesNotExist';
}

/** Finds a label that would satisfy the term but for its key. Few keys occur, so each is judged once. */
function keyFinder(term: Requirement): (labels: Candidate['labels']) => string | undefined {
  const verdicts = new Map<string, boolean>();
  const isAlike = (key: string): boolean => {
    if (!verdicts.has(key)) verdicts.set(key, alikeKeys(term.key, key));
    return verdicts.get(key) === true;
  };
  return (labels) => Object.keys(labels).find((key) => isAlike(key) && satisfies(labels, { ...term, key }));
}

/** Keys under which an application's name is commonly put. */
const NAME_KEYS = ['app', 'name', 'k8s-app', 'run', 'app.kubernetes.io/name', 'app.oam.dev/component'];

function alikeKeys(a: string, b: string): boolean {
  const [aName = a, bName = b] = [a, b].map((key) => key.slice(key.indexOf('/') + 1));
  return (NAME_KEYS.includes(a) && NAME_KEYS.includes(b)) || aName === bName || alike(aName, bName);
}

/** A misspelling or a shortening. Values that differ only in their digits are versions or siblings, not slips. */
function alike(a: string, b: string): boolean {
  const [shorter = '', longer = ''] = [a.toLowerCase(), b.toLowerCase()].sort((x, y) => x.length - y.length);
  if (shorter === longer) return true;
  if (shorter.replace(/\d/g, '') === longer.replace(/\d/g, '')) return false;
  const isShortened = shorter.length >= 3 && (longer.startsWith(shorter) || longer.endsWith(shorter));
  const isShuffled = [...shorter].sort().join('') === [...longer].sort().join('');
  return isShortened || isShuffled || nearMatch(longer, [shorter]) !== undefined;
}

interface Explanation extends Pick<NearMiss, 'cause' | 'likely'> {
  readonly clause: string;
  readonly replacement: readonly Requirement[];
}

function explain(term: Requirement, label: string): Explanation {
  if (!label) return { cause: 'KEY_ABSENT', clause: `no \`${term.key}\` label`, replacement: [], likely: false };
  const [key = '', value = ''] = label.split('=');
  const wanted = `\`${formatRequirement(term)}\``;
  if (!asksForLabel(term)) {
    return { cause: 'EXCLUDED', clause: `\`${label}\`, which ${wanted} rules out`, replacement: [], likely: false };
  }
  const clause = `\`${label}\`, not ${wanted}`;
  if (key !== term.key) return { cause: 'OTHER_KEY', clause, replacement: [{ ...term, key }], likely: true };
  const values = term.values.length > 1 ? [...term.values, value] : [value];
  const likely = term.operator === 'In' && term.values.some((each) => alike(each, value));
  return { cause: 'OTHER_VALUE', clause, replacement: [{ key, operator: 'In', values }], likely };
}

function subjectOf(pods: readonly KubeObject[], workloads: readonly KubeObject[]): string {
  if (pods.length > 0) return `${counted(pods.length, 'pod')} ${pods.length === 1 ? 'has' : 'have'}`;
  const owners = listed(workloads.map(describeObject), 'and', 3);
  return workloads.length === 1 ? `The pod template of ${owners} has` : `The pod templates of ${owners} have`;
}

const allTemplates = derive((snapshot: Snapshot): LabelIndex<TemplateOwner> => {
  const owners = namespacesWithWorkloads(snapshot).flatMap((namespace) => templateIndexIn(snapshot, namespace).items);
  return new LabelIndex(owners, ({ template }) => template.labels);
});

function labelledInsteadOfTemplate(snapshot: Snapshot, namespace: string | undefined, selector: Selector): NearMiss[] {
  const { items } = namespace === undefined ? allTemplates(snapshot) : templateIndexIn(snapshot, namespace);
  const workloads = items
    .filter(({ workload }) => selects(selector, workload.metadata.labels))
    .filter(({ template }) => !matchesTemplate(selector, template.labels))
    .map(({ workload }) => workload);
  if (workloads.length === 0 || !selector.some(asksForLabel)) return [];
  const owners = listed(workloads.map(describeObject), 'and', 3);
  const message = `\`${formatSelector(selector)}\` is on ${owners}, but pods get only the labels of the pod template.`;
  return [{ cause: 'NOT_ON_TEMPLATE', message, pods: [], workloads, suggestion: undefined, likely: true }];
}

function inOtherNamespaces(snapshot: Snapshot, namespace: string | undefined, selector: Selector): NearMiss[] {
  if (namespace === undefined || !selector.some(asksForLabel)) return [];
  const workloads = allTemplates(snapshot)
    .select(selector)
    .map(({ workload }) => workload)
    .filter((workload) => workload.metadata.namespace !== namespace);
  if (workloads.length === 0) return [];
  const message = `${listed(workloads.map(describeObject), 'and', 3)} would match, but only namespace ${namespace} is searched.`;
  return [{ cause: 'OTHER_NAMESPACE', message, pods: [], workloads, suggestion: undefined, likely: false }];
}

/** Nothing where a Service cannot hold that selector, or would select nothing with it. */
export function selectorFix(service: KubeObject, selector: Selector | undefined, description: string): Fix | undefined {
  const labels = selector?.length ? labelsOfSelector(selector) : undefined;
  const place = { object: service, path: ['spec', 'selector'] };
  return selector && labels && fixBySetting(`Select ${formatSelector(selector)}`, description, [place, labels])[0];
}
