import type { FieldPath } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import type { JsonRecord, KindId, KubeObject, Labels } from '../../../../common/object.ts';
import { isDnsSubdomain } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Feature } from '../capabilities.ts';
import type { Branch, PrefixMeaning } from '../matches/branches.ts';
import type { Work } from '../matches/limits.ts';
import type { Ranking } from '../matches/order.ts';
import type { Term } from '../matches/terms.ts';
import { invalid, type Problem } from '../problems.ts';
import type { DesignSpec } from '../schema.ts';

/** A design being written for one target. */
export interface Writing {
  readonly snapshot: Snapshot;
  readonly namespace: string;
  readonly spec: DesignSpec;
  readonly work: Work;
  readonly report: (problem: Problem) => void;
}

/** One item of a route object's list of routes, in the target's own syntax. */
export interface RouteEntry {
  /** The design's rule. */
  readonly rule: number;
  /** For targets that list routes under each host. */
  readonly host?: string | undefined;
  readonly body: JsonRecord;
  /** Where a hand-written object has it: an index in the spec's list, then one in that item's paths. */
  readonly source?: readonly number[] | undefined;
}

/** All of a route object but its list of routes. */
export interface Frame {
  readonly annotations?: Labels;
  readonly spec: JsonRecord;
}

export interface Assembly {
  /** The members of the spec that hold the routes. One that is undefined is removed. */
  readonly routes: JsonRecord;
  /** The entry at a place within the list. */
  readonly entryAt: (path: FieldPath) => RouteEntry | undefined;
}

export interface Matching {
  readonly prefix: PrefixMeaning;
  /** Absent where the first match wins. */
  readonly ranking?: Ranking;
}

export interface Target {
  readonly apiVersion: string;
  readonly kind: string;
  readonly kindId: KindId;
  readonly features: readonly Feature[];
  /** Which of these fields it reads. The other is ignored, so that a design can change its target and back. */
  readonly entryField: 'gateways' | 'ingressClass';
  /** The spec's list of routes. */
  readonly listKey: string;
  readonly listsPerHost: boolean;
  /** The keys of an entry's body that a `kept` action may be made of. */
  readonly actionKeys: readonly string[];
  /** The key, in an entry's body, of the list that has one item for each destination. */
  readonly destinationsKey: string;
  matching(ingressClass: string | undefined): Matching;
  /** Whether a match can hold this term negated. */
  canNegate?(term: Term): boolean;
  /** Restates branches in what one match can hold. */
  adapt?(branch: Branch): Branch[];
  frame(writing: Writing): Frame;
  entries(writing: Writing, branches: readonly Branch[], host: string | undefined): RouteEntry[];
  /** Respells an entry's body the way in which a hand-written object spells the like. */
  inStyleOf?(live: KubeObject): (body: JsonRecord) => JsonRecord;
  /** `live` is the hand-written object that the entries' sources refer to. */
  assemble(entries: readonly RouteEntry[], live: KubeObject | undefined): Assembly;
}

export function validateGateways({ spec, report }: Writing): void {
  for (const [index, gateway] of (spec.gateways ?? []).entries()) {
    const parts = gateway.replace(/^\.\//, '').split('/');
    if (parts.length <= 2 && parts.every(isDnsSubdomain)) continue;
    report(invalid(['spec', 'gateways', index], `"${gateway}" does not name a Gateway. Write namespace/name.`));
  }
}

export interface Run {
  readonly rule: number;
  readonly action: JsonRecord;
  readonly branches: Branch[];
}

/** Groups consecutive branches of one rule that have the same action, and so can share an entry. */
export function runsOf(
  branches: readonly Branch[],
  actionOf: (branch: Branch) => JsonRecord,
  mayShare: (branch: Branch) => boolean = () => true,
): Run[] {
  const runs: Run[] = [];
  for (const branch of branches) {
    const [last, action] = [runs.at(-1), actionOf(branch)];
    if (last?.rule === branch.rule && mayShare(branch) && sameJson(last.action, action)) last.branches.push(branch);
    else runs.push({ rule: branch.rule, action, branches: [branch] });
  }
  return runs;
}
