import type { Move } from '../../features/routes/compare/moved-requests.ts';
import type { RuleTable } from '../../features/routes/overview/rule-tables.ts';
import type { Comparison } from '../../model/effect.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

export interface RouteHostMapper {
  readonly snapshot: Snapshot;
  readonly host: string;
}

export type RouteTableMapper = RuleTable;

export interface MovedRequestMapper extends Move {
  readonly comparison: Pick<Comparison, 'before' | 'after'>;
}
