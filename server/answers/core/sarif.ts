import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { InputProblem, Location } from '../../../common/errors.ts';
import type { Origin } from '../../../common/field.ts';
import { describeObject, type JsonRecord, keyOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { CATALOGUE, foldFindings } from '../../changes/findings.ts';
import { digestOf } from '../../model/digest.ts';
import { type Finding, identityOf, type Severity } from '../../model/findings.ts';
import { authoredOrigin, locate } from '../../model/provenance.ts';
import { VERSION } from '../../package/assets.ts';
import { KUSTOMIZATION_NAMES } from '../../stores/rendering/kustomize-inputs.ts';

const LEVELS: Readonly<Record<Severity, string>> = { ERROR: 'error', WARNING: 'warning', INFO: 'note' };

/** SARIF 2.1.0, for code scanning. Paths are relative to the current folder. */
export function sarifOf(findings: readonly Finding[], problems: readonly InputProblem[] = []): JsonRecord {
  const shown = foldFindings(findings);
  const rules = sortedUnique(shown.map(({ code }) => code)).map(ruleFor);
  const toolExecutionNotifications = problems.map(({ message, location }) => ({
    level: 'error',
    message: { text: message },
    locations: location && [{ physicalLocation: physical(location) }],
  }));
  const run = {
    tool: { driver: { name: 'Signalbox', version: VERSION, rules } },
    invocations: [{ executionSuccessful: problems.length === 0, toolExecutionNotifications }],
    results: shown.map(resultFor),
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}

function ruleFor(code: string): JsonRecord {
  const type = CATALOGUE[code];
  if (!type) return { id: code };
  const { title, explanation, severity } = type;
  return {
    id: code,
    shortDescription: { text: title },
    fullDescription: { text: explanation },
    help: { text: explanation },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function resultFor(finding: Finding): JsonRecord {
  const { code, severity, message, origin, related } = finding;
  return {
    ruleId: code,
    level: LEVELS[severity],
    // In SARIF, square brackets make a link.
    message: { text: message.replace(/[[\]]/g, '\\$&') },
    locations: [locationOf(origin)],
    relatedLocations: related.map((other, id) => ({ id, ...locationOf(other) })),
    partialFingerprints: { 'signalbox/v1': digestOf(identityOf(finding)) },
  };
}

function locationOf(origin: Origin): JsonRecord {
  const { object } = authoredOrigin(origin);
  const location = locate(origin);
  return {
    physicalLocation: location && physical(location),
    logicalLocations: [{ name: describeObject(object), fullyQualifiedName: keyOf(object), kind: 'resource' }],
  };
}

/** What `-k` prints is in no file, so its findings go to the kustomization. */
function inRealFile(location: Location): Location {
  const folder = /^kustomize\((.*)\)$/s.exec(location.file)?.[1];
  const file = folder && KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find(existsSync);
  return file ? { file, line: 1, column: 1 } : location;
}

function physical(location: Location): JsonRecord {
  const { file, line, column } = inRealFile(location);
  const steps = relative('.', file).split(sep);
  const uri =
    steps[0] === '..' || isAbsolute(steps.join(sep))
      ? pathToFileURL(file).href
      : steps.map(encodeURIComponent).join('/');
  return { artifactLocation: { uri }, region: { startLine: line, startColumn: column } };
}
