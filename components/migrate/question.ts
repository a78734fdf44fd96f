import { useSearchParams } from 'next/navigation';
import { graphql } from '@/client/generated';
import type { MigrationStage, MigrationVerdict } from '@/client/generated/graphql';
import type { Tone } from '@/components/ui/tone';

export interface Question {
  readonly gatewayClass: string;
  readonly gateway: string | undefined;
  readonly ingressClass: string | undefined;
  readonly ingressNamespace: string | undefined;
  readonly plain: string[];
}

/** The address holds it, so that a report can be shared. */
export function useQuestion(usualClass: string): Question {
  const params = useSearchParams();
  return {
    gatewayClass: params.get('class') ?? usualClass,
    gateway: params.get('gateway') ?? undefined,
    ingressClass: params.get('from') ?? undefined,
    ingressNamespace: params.get('namespace') ?? undefined,
    plain: params.get('plain')?.split(',') ?? [],
  };
}

export const VERDICTS: Readonly<Record<MigrationVerdict, readonly [Tone, string]>> = {
  SAME: ['ok', 'The same'],
  DIFFERS: ['warning', 'Differs'],
  NEEDS_HAND: ['error', 'Needs a hand'],
};

export const STAGES: Readonly<Record<MigrationStage, string>> = {
  PROPOSED: 'Proposed',
  DRAFTED: 'In the draft',
  STORED: 'Stored',
};

graphql(`
  fragment MigrationObjects on Migration { objects { ref { ...RefFields } manifest from: replaces } }
`);
