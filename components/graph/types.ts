import type { LucideIcon } from 'lucide-react';
import type { Tone } from '@/components/ui/tone';

/** What a change does to a card or a link. */
export type Mark = 'ADDED' | 'REMOVED' | 'CHANGED';

export interface GraphCard {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  /** A few words. */
  readonly detail?: string | null;
  /** State in a word or three, with a dot in the colour of `tone`. */
  readonly status?: string | null;
  /** A sentence, of which three lines are shown. */
  readonly note?: string | null;
  readonly tone?: Tone;
  readonly mark?: Mark | null;
  readonly icon?: LucideIcon;
  /** Dashed: it is missing or only predicted. */
  readonly ghost?: boolean;
  /** Drawn as a pile: it stands for several things. */
  readonly stacked?: boolean;
  /** If every card has one, these are the columns, and links must join neighbouring ones. */
  readonly column?: number;
}

export interface GraphLink {
  readonly from: string;
  readonly to: string;
  /** Short. */
  readonly label?: string | null;
  /** Why the link exists; shown while it is pointed at. */
  readonly title?: string | null;
  readonly tone?: Tone;
  readonly dashed?: boolean;
  readonly mark?: Mark | null;
  /** Nothing gets along it. */
  readonly blocked?: boolean;
  /** From 0 to 100, drawn as its width. */
  readonly share?: number | null;
}
