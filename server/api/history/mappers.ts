import type { ChangeRecord } from '../../changes/history/record.ts';
import type { Store } from '../../stores/store.ts';

export type ChangeMapper = ChangeRecord & { readonly store: Store };
