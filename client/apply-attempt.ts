import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

/** An apply that was sent and not answered, with enough to know its record in the history. */
export interface Attempt {
  /** Names the source, the user, and the change that it undoes or finishes, if any. */
  readonly subject: string;
  readonly sentAt: number;
  /** The `keyOfRef` of each object that it writes. */
  readonly writes: readonly string[];
  /** The newest records from before it, if the history could be read. */
  readonly earlierIds: readonly string[] | undefined;
  readonly acceptOutages: readonly string[];
}

/** It survives a reload, which is one way to lose a reply. */
export const useAttempt = create<{ readonly attempt?: Attempt }>()(
  persist(() => ({}), { name: 'signalbox.apply', version: 1, storage: createJSONStorage(() => sessionStorage) }),
);

export function setAttempt(attempt: Attempt | undefined): void {
  useAttempt.setState({ attempt });
}
