import { formatPath } from '../../../common/field.ts';
import { describeObject } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { foldFindings } from '../../changes/findings.ts';
import type { Finding } from '../../model/findings.ts';
import { authoredOrigin, locate } from '../../model/provenance.ts';
import { type Line, styled } from '../lines.ts';
import { countFindings } from './findings.ts';

const COLOURS = { ERROR: 'red', WARNING: 'yellow', INFO: 'blue' } as const;

export function findingLines(findings: readonly Finding[]): Line[] {
  return foldFindings(findings).flatMap(({ severity, code, message, origin }) => {
    const { object, path } = authoredOrigin(origin);
    const location = locate(origin);
    const place = [location && `${location.file}:${location.line}:${location.column}`, formatPath(path)].filter(
      Boolean,
    );
    return [
      [styled(COLOURS[severity], severity), ' ', styled('bold', code), ` ${describeObject(object)}`],
      ...(place.length > 0 ? [styled('dim', `  ${place.join('  ')}`)] : []),
      `  ${message}`,
      '',
    ];
  });
}

export function summarizeFindings(findings: readonly Finding[]): string {
  if (findings.length === 0) return 'No findings.';
  const { errors, warnings, infos } = countFindings(foldFindings(findings));
  return `${counted(errors, 'error')}, ${counted(warnings, 'warning')}, ${counted(infos, 'note')}.`;
}
