import { authoredPart, type KindId, keyOf, refOf } from '../../common/object.ts';
import { withGenerated } from '../features/index.ts';
import { digestOf } from '../model/digest.ts';
import type { Comparison } from '../model/effect.ts';
import { type Finding, identityOf } from '../model/findings.ts';
import type { Gap } from '../model/gap.ts';
import { Pacer } from '../model/pacer.ts';
import { maskSecrets } from '../model/secrets/secrets.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { Work } from '../model/work.ts';
import type { Store } from '../stores/store.ts';
import { preparingObjectGaps } from './accounting/object-gaps.ts';
import { type ObjectChange, planChange, type WriteMode } from './change.ts';
import { preparingEffects } from './effects.ts';
import { compareFindings, type FindingChanges } from './finding-changes.ts';
import { preparingFindings } from './findings.ts';
import type { FollowUp } from './history/follow-up.ts';
import { afterWrites, type State } from './state.ts';
import { explainUnread, neededButUnread } from './unread-kinds.ts';
import { cascadeWarning, type PlanWarning, warningsFor } from './warnings.ts';

/** What a change does, whether it is a draft or the difference between two folders. */
export interface Report extends Comparison {
  readonly changes: readonly ObjectChange[];
  readonly findings: FindingChanges;
  readonly warnings: readonly PlanWarning[];
  /** Between two sets of files: the changed ones that were not read or rendered, and could bear on traffic. */
  readonly fileGaps?: readonly Gap[];
  /** Between two renderings: the keys of the objects that count only by what is rendered from them. */
  readonly rendered?: ReadonlySet<string>;
  /** On a cluster: the kinds that bear on the change, and could not be read. */
  readonly unreadKinds?: readonly KindId[];
}

export interface Plan extends Report {
  readonly id: string;
  readonly store: Store;
}

export interface PlanInput extends State {
  /** Set where the draft undoes or finishes a recorded change. */
  readonly followUp?: FollowUp | undefined;
  /** The keys of the objects that are merged into the stored ones. The others replace them. */
  readonly merges?: ReadonlySet<string> | undefined;
}

/** Other requests are served meanwhile, and it is given up once `signal` is aborted. */
export async function makePlan(store: Store, input: PlanInput, signal?: AbortSignal): Promise<Plan> {
  const { base, writes, followUp, merges } = input;
  const pacer = new Pacer(signal);
  const modeOf = (key: string): WriteMode => {
    if (followUp?.verbatim.has(key)) return 'VERBATIM';
    return merges?.has(key) ? 'MERGE' : 'REPLACE';
  };
  const alone: ObjectChange[] = [];
  for (const object of writes.objects)
    alone.push(await planChange(store, refOf(object), await pacer.turn(object), modeOf(keyOf(object))));
  for (const ref of writes.deletions) alone.push(await planChange(store, await pacer.turn(ref)));
  const changes = triedTogether(store, base, alone);

  const objects = changes.flatMap(({ action, result }) => (action !== 'NONE' && result ? [result] : []));
  const cascades = changes.flatMap(({ action, object, current }) => {
    const cascade = action === 'DELETE' && current && store.rules.deletedWith?.(current, base);
    return cascade ? { object, ...cascade } : [];
  });
  const deletions = [...writes.deletions, ...cascades.flatMap((cascade) => cascade.objects.map(refOf))];
  const before = withGenerated(base);
  const after = afterWrites(base, { objects, deletions });
  const id = digestOf([
    store.identity.address,
    writes.objects.map((object) => maskSecrets(authoredPart(object))),
    writes.deletions,
    changes.map(fingerprintOf),
    ...(merges ?? []),
  ]);
  await pacer.run(preparingReport({ before, after, changes }));
  const unreadKinds = neededButUnread(changes, base, store.status());
  const warnings = [
    ...(followUp?.warnings ?? []),
    ...cascades.map(cascadeWarning),
    ...warningsFor(store, changes),
    ...(unreadKinds.length > 0 ? [{ code: 'BLIND_SPOT' as const, message: explainUnread(unreadKinds) }] : []),
  ];
  return { id, store, changes, findings: compareFindings(before, after), warnings, unreadKinds, before, after };
}

/** The costly part of a report, whose results are remembered. */
export function* preparingReport(report: Pick<Report, 'before' | 'after' | 'changes'>): Work {
  yield* preparingFindings(report.before);
  yield* preparingFindings(report.after);
  yield* preparingEffects(report);
  yield* preparingObjectGaps(report);
}

/** Each write was tried alone, so a creation may have failed only for want of another object of the draft. */
function triedTogether({ rules }: Store, base: Snapshot, changes: readonly ObjectChange[]): ObjectChange[] {
  const created = changes.flatMap(({ action, wanted }) => (action === 'CREATE' && wanted ? [wanted] : []));
  return changes.map((change) => {
    const hasFailed = change.action === 'CREATE' && change.verdict !== 'ACCEPTED';
    const corrected = hasFailed && rules.dryRunWith?.(created, change.object, base);
    return corrected ? { ...change, verdict: corrected.outcome, reason: corrected.reason } : change;
  });
}

export function introducedErrors({ findings }: Report): Finding[] {
  return findings.introduced.filter(({ severity }) => severity === 'ERROR');
}

/** Names a set of errors, so that a user can accept those that they saw and no others. */
export function errorsIdOf(report: Report): string | undefined {
  const errors = introducedErrors(report);
  return errors.length > 0 ? digestOf(errors.map(identityOf).sort()) : undefined;
}

/** Leaves out status, so that a controller's write does not make a plan stale, and secrets, as ids are shown. */
function fingerprintOf({ current, revision }: ObjectChange): unknown {
  if (!current) return null;
  const authored = authoredPart(current);
  const masked = maskSecrets(authored);
  return [current.metadata.uid, masked, masked === authored ? null : revision];
}
