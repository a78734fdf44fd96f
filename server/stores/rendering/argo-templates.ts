// Fills the strings of an ApplicationSet's template, in either of its two styles.
import { valueAt, withValueAt } from '../../../common/field.ts';
import type { JsonRecord } from '../../../common/object.ts';
import { yamlValueOf } from '../../../common/yaml/read.ts';
import { madeFile } from './files.ts';
import { Unrenderable } from './ledger.ts';
import { leavesOf } from './origins.ts';
import { safeMessage } from './output.ts';
import { Refusal, run } from './programs.ts';

const NORMALIZE = `{{- define "normalize" }}{{ regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." }}{{ end }}`;

/** One copy of the template for each set of parameters. */
export async function filled<Template>(
  template: Template,
  sets: readonly JsonRecord[],
  isGo: boolean,
): Promise<Template[]> {
  const holes = leavesOf(template).filter(({ value }) => typeof value === 'string' && value.includes('{{'));
  const texts = holes.map(({ value }) => `${value}`);
  const results =
    isGo && texts.length > 0 && sets.length > 0
      ? await byHelm(texts, sets)
      : sets.map((set) => texts.map((text) => plainly(text, set)));
  return results.map((result) =>
    holes.reduce((copy, { path }, index) => withValueAt(copy, path, result[index]), template),
  );
}

function plainly(text: string, set: JsonRecord): string {
  return text.replace(/\{\{\s*([^{}\s]+)\s*\}\}/g, (whole, key: string) =>
    Object.hasOwn(set, key) ? `${set[key]}` : whole,
  );
}

/** Helm has Go's templates and Sprig, as Argo CD does. Each string becomes a named template of a chart of our own. */
async function byHelm(texts: readonly string[], sets: readonly JsonRecord[]): Promise<string[][]> {
  const withNormalize = (text: string): string =>
    text.replace(/\{\{.*?\}\}/gs, (action) => action.replace(/(?<![\w."$])normalize\b/g, 'include "normalize"'));
  const calls = texts.map((_, index) => `(include "t${index}" $set)`).join(' ');
  const chart = {
    'Chart.yaml': 'apiVersion: v2\nname: template\nversion: 1.0.0\n',
    'templates/_strings.tpl': [
      NORMALIZE,
      ...texts.map((text, index) => `{{ define "t${index}" }}${withNormalize(text)}{{ end }}`),
    ].join('\n'),
    'templates/all.yaml': `results:\n{{- range $set := .Values.sets }}\n- {{ list ${calls} | toJson }}\n{{- end }}\n`,
  };
  const files = new Map(Object.entries(chart).map(([path, text]) => [path, madeFile(path, text)]));
  try {
    const { text } = await run({
      program: 'helm',
      args: ['template', '.', '--values=-'],
      files,
      input: JSON.stringify({ sets }),
    });
    return (valueAt(yamlValueOf(text), ['results']) ?? []) as string[][];
  } catch (error) {
    throw error instanceof Refusal
      ? new Unrenderable(`its template cannot be evaluated: ${safeMessage(error.message, [])}`)
      : error;
  }
}

/** The plain style's keys: `a.b` for what is nested. */
export function flattened(set: JsonRecord): JsonRecord {
  return Object.fromEntries(leavesOf(set).map(({ path, value }) => [path.join('.'), value]));
}
