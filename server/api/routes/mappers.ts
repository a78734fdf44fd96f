import type { RuleTable } from '../../features/routes/overview/rule-tables.ts';
import type { Snapshot } from '../../model/snapshot.ts';

export interface RouteHostMapper {
  readonly snapshot: Snapshot;
  readonly host: string;
}

export type RouteTableMapper = RuleTable;
