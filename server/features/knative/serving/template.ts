import type { Labels } from '../../../../common/object.ts';
import { labelValue } from '../../../model/kube/selector.ts';

export type TemplateValues = Readonly<Record<string, string | Labels>>;
export type Template = (values: TemplateValues) => string;

interface Branches {
  readonly test: Template;
  readonly chosen: Template[];
  otherwise?: Template[];
}

/**
 * Reads the part of Go's text/template that Knative's name templates use: fields, `index` and `if`/`else`.
 * Anything else is refused, never guessed at. The ports of text/template on npm are unmaintained.
 */
export function parseTemplate(text: string, fields: readonly string[]): { template: Template } | { fault: string } {
  const root: Template[] = [];
  const open: Branches[] = [];
  const trimmed = text.replace(/\s*\{\{-\s/g, '{{').replace(/\s-\}\}\s*/g, '}}');
  for (const [index, piece] of trimmed.split(/\{\{(.*?)\}\}/s).entries()) {
    const innermost = open.at(-1);
    const parts = innermost ? (innermost.otherwise ?? innermost.chosen) : root;
    const action = piece.trim();
    if (index % 2 === 0) {
      if (piece.includes('{{')) return { fault: 'a "{{" is never closed' };
      parts.push(() => piece);
    } else if (action === 'end' && innermost) open.pop();
    else if (action === 'else' && innermost && !innermost.otherwise) innermost.otherwise = [];
    else {
      const condition = /^if\s+(.*)$/s.exec(action)?.[1];
      const value = parseValue(condition ?? action, fields);
      if (!value) return { fault: `"{{${action}}}" is not understood` };
      if (condition === undefined) parts.push(value);
      else {
        const branches: Branches = { test: value, chosen: [] };
        open.push(branches);
        parts.push((values) => render(branches.test(values) ? branches.chosen : (branches.otherwise ?? []), values));
      }
    }
  }
  return open.length > 0 ? { fault: 'an "{{if}}" has no "{{end}}"' } : { template: (values) => render(root, values) };
}

function parseValue(expression: string, fields: readonly string[]): Template | undefined {
  const field = /^\.(\w+)$/.exec(expression)?.[1];
  if (field !== undefined) return fields.includes(field) ? (values) => String(values[field] ?? '') : undefined;
  const lookup = /^\(?\s*index\s+\.(Labels|Annotations)\s+["`]([^"`\\]*)["`]\s*\)?$/.exec(expression);
  const [, map, key] = lookup ?? [];
  if (map === undefined || key === undefined) return undefined;
  return (values) => labelValue(values[map] as Labels | undefined, key) ?? '';
}

function render(parts: readonly Template[], values: TemplateValues): string {
  return parts.map((part) => part(values)).join('');
}
