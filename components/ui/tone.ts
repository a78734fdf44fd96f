/** Green and red are kept for state, and state is always written as a word too. */
export type Tone = 'neutral' | 'accent' | 'ok' | 'warning' | 'error';

export const TONE_TEXT: Readonly<Record<Tone, string>> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  ok: 'text-ok',
  warning: 'text-warning',
  error: 'text-error',
};

export const TONE_BACKGROUND: Readonly<Record<Tone, string>> = {
  neutral: 'bg-sunken',
  accent: 'bg-accent-soft',
  ok: 'bg-ok-soft',
  warning: 'bg-warning-soft',
  error: 'bg-error-soft',
};
