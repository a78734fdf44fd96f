import { create } from 'zustand';
import type { ApiError } from '@/client/api';

export const PASTED = 'Pasted text';

interface ManifestsState {
  /** The name of the kept text that the dialog shows, while it is open. */
  readonly shown?: string;
  /** Why texts were not added, by their names. */
  readonly problems: ReadonlyMap<string, ApiError['problems']>;
  /** What else the user should know of the last attempt. */
  readonly notes: readonly string[];
  /** The choice for the first manifest that is added. Later ones follow those in the draft. */
  readonly wantsMerge: boolean;
}

export const useManifests = create<ManifestsState>(() => ({ problems: new Map(), notes: [], wantsMerge: false }));

export function openManifests(name: string): void {
  useManifests.setState({ shown: name, notes: [] });
}

export function closeManifests(): void {
  useManifests.setState({ shown: undefined, problems: new Map(), notes: [] });
}
