import type { LucideIcon } from 'lucide-react';
import type { Tone } from '@/components/ui/tone';

export interface GraphCard {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  /** One line. */
  readonly detail?: string | null;
  /** State in a word or three, with a dot in the colour of `tone`. */
  readonly status?: string | null;
  readonly tone?: Tone;
  readonly icon?: LucideIcon;
  /** Dashed: it is missing or only predicted. */
  readonly ghost?: boolean;
  /** Drawn as a pile: it stands for several things. */
  readonly stacked?: boolean;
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
}
