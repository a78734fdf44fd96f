import type { Backend } from '../../backends/backend.ts';
import type { ChangeRecord } from '../../changes/history/record.ts';

export type ChangeMapper = ChangeRecord & { readonly backend: Backend };
