import type { Origin } from '../../../../common/field.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { report } from '../catalogue.ts';
import type { Search } from '../request-space/request-space.ts';
import { TableSpace } from '../request-space/table-space.ts';
import { routeOrigin } from '../table/authorship.ts';
import type { HostTable, Row } from '../table/types.ts';
import { type Trace, tryTrace } from '../trace/trace.ts';

/** One of a host's tables, ready for questions. Its space is only made if one is asked. */
export interface TableSearch {
  readonly table: HostTable;
  readonly space: () => TableSpace;
  /** The trace of a request that was found, if the tracer agrees that this row, or with none no row, wins it. */
  readonly confirm: (search: Search, winner: Row | undefined) => Trace | undefined;
  /** Call it last. If a question went unanswered, the finding that says that `whether …` was not checked. */
  readonly undecided: (whether: string, row: Row | undefined) => Finding[];
}

export function searchIn(snapshot: Snapshot, host: string, table: HostTable): TableSearch {
  let space: TableSpace | undefined;
  const spaceOnce = (): TableSpace => {
    space ??= new TableSpace(snapshot, host, table);
    return space;
  };
  const confirm = (search: Search, winner: Row | undefined): Trace | undefined => {
    const trace = search.state === 'found' ? tryTrace(snapshot, spaceOnce().aim(search.request)) : undefined;
    const [step] = trace?.steps ?? [];
    return step && isSameRow(step.winner, winner) ? trace : undefined;
  };
  const undecided = (whether: string, row: Row | undefined): Finding[] =>
    space?.isCutShort && row ? [notChecked(routeOrigin(snapshot, row.rule.origin), host, whether)] : [];
  return { table, space: spaceOnce, confirm, undecided };
}

/** Stands in the place of the findings that a check might have made, had its budget lasted. */
export function notChecked(origin: Origin, hosts: string, whether: string, subject = `${hosts} ${whether}`): Finding {
  const message = `For ${hosts}, it was not checked whether ${whether}: the analysis ran out of budget.`;
  return report('route/check-undecided', origin, { subject, message });
}

/** Knative's own routes are judged by Knative's checks, on what they are made from. */
export function isJudged(snapshot: Snapshot, { rule }: Row): boolean {
  return !rule.implicit && !rule.probe && !isControllerGenerated(routeOrigin(snapshot, rule.origin).object);
}

/** A wildcard's table and that of a host under it have rows of their own, for the same matches. */
function isSameRow(a: Row | undefined, b: Row | undefined): boolean {
  return a?.rule.origin.object === b?.rule.origin.object && `${a?.match.origin.path}` === `${b?.match.origin.path}`;
}
