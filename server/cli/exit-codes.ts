import type { ErrorCode, UserError } from '../../common/errors.ts';
import type { Finding } from '../model/findings.ts';

export const EXIT = {
  fine: 0,
  /** ERROR findings, a concern that `--fail-on` names, or a change that was refused. */
  faults: 1,
  /** Bad usage, unreadable input, or no answer from the cluster. */
  unusable: 2,
} as const;

const REFUSALS: readonly ErrorCode[] = [
  'STALE_PLAN',
  'FIELD_CONFLICT',
  'INTRODUCES_ERRORS',
  'HAS_CONCERNS',
  'REJECTED',
];

export function exitCodeOf(error: UserError): number {
  return REFUSALS.includes(error.code) ? EXIT.faults : EXIT.unusable;
}

export function exitCodeFor(findings: readonly Finding[]): number {
  return findings.some(({ severity }) => severity === 'ERROR') ? EXIT.faults : EXIT.fine;
}
