import type { ApiError } from '@/client/api';
import { draftFileName } from '@/client/draft';
import type { FindingFieldsFragment } from '@/client/generated/graphql';
import type { Ref } from '@/client/refs';
import type { Marker } from './code-editor';

/** The findings and input errors that lie in one entry of the draft, each on its line. */
export function draftMarkers(ref: Ref, findings: readonly FindingFieldsFragment[], error?: ApiError): Marker[] {
  const problems = (error?.problems ?? []).map((problem) => ({
    ...problem,
    severity: 'ERROR' as const,
    code: undefined,
  }));
  return [...problems, ...findings].flatMap(({ location, severity, message, code }) =>
    location?.file === draftFileName(ref)
      ? { line: location.line, column: location.column, severity, message, code }
      : [],
  );
}
