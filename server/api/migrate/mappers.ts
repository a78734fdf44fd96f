import type { MigratedHost, Migration } from '../../features/migrate/migrate.ts';

export type MigrationMapper = Migration;
export type MigratedHostMapper = MigratedHost;
