import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { ApiError } from './api';
import type { SettingsInput, SourceFieldsFragment } from './generated/graphql';

interface TabChoices {
  /** Every request names it, so that what another tab chooses changes nothing here. */
  readonly context: string | null;
  /** By context. */
  readonly settings: Readonly<Record<string, SettingsInput>>;
}

/** What this tab has chosen. It survives a reload. */
export const useTab = create<TabChoices>()(
  persist((): TabChoices => ({ context: null, settings: {} }), {
    name: 'signalbox.tab',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function useSettings(): SettingsInput | undefined {
  return useTab(({ context, settings }) => settings[context ?? '']);
}

/** Merges facts about the cluster into every later request. `null` goes back to what is discovered. */
export function changeSettings(changes: SettingsInput): void {
  useTab.setState(({ context, settings }) => ({
    settings: { ...settings, [context ?? '']: { ...settings[context ?? ''], ...changes } },
  }));
}

interface Connection {
  readonly source: SourceFieldsFragment | undefined;
  readonly contexts: readonly string[];
  /** Why we hear nothing from the server. */
  readonly failure: ApiError | undefined;
  /** From when the tab is hidden until the server's first answer after it is shown again. */
  readonly isPaused: boolean;
  /** Counts the changes that the server has reported. Queries run again when it moves. */
  readonly revision: number;
  /** Counts this tab's own writes. */
  readonly writes: number;
}

export const useConnection = create<Connection>(() => ({
  source: undefined,
  contexts: [],
  failure: undefined,
  isPaused: false,
  revision: 0,
  writes: 0,
}));

/** Pages are drawn only once the source is known. */
export function useSource(): SourceFieldsFragment {
  const source = useConnection((connection) => connection.source);
  if (!source) throw new Error('useSource was called outside the shell.');
  return source;
}

export function refreshQueries(): void {
  useConnection.setState(({ revision }) => ({ revision: revision + 1 }));
}

/** Also reaches the queries that poll instead of following the cluster. */
export function refreshAfterWrite(): void {
  useConnection.setState(({ revision, writes }) => ({ revision: revision + 1, writes: writes + 1 }));
}
