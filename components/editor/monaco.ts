import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/yaml/register';
import { configureMonacoYaml, type JSONSchema } from 'monaco-yaml';
import { createWorker } from './workers';

export { monaco };

/** monaco-yaml still calls Monaco's older worker API, which sent these two messages itself. */
function createWebWorker({ label, createData }: { label: string; createData: unknown }): unknown {
  const worker = createWorker(label);
  worker.postMessage('ignore');
  worker.postMessage(createData);
  return monaco.editor.createWebWorker({ worker });
}

// The server's findings do the validating, so that a fault is told once and in the same words everywhere.
const yamlLanguage = configureMonacoYaml({ ...monaco, editor: { ...monaco.editor, createWebWorker } } as never, {
  enableSchemaRequest: false,
  validate: false,
  format: { enable: false },
});

const schemasByModel = new Map<string, unknown>();

/** Completion and hover text for one model. */
export function setSchema(modelUri: string, schema: unknown): void {
  if (schema) schemasByModel.set(modelUri, schema);
  else if (!schemasByModel.delete(modelUri)) return;
  const schemas = [...schemasByModel].map(([uri, each]) => ({
    uri: `${uri}.schema.json`,
    fileMatch: [uri],
    schema: each as JSONSchema,
  }));
  void yamlLanguage.update({ schemas });
}

// Monaco takes no CSS variables, so these repeat the colours of globals.css.
const THEMES = {
  light: { base: 'vs', surface: '#ffffff', muted: '5b6472', key: '2b55d4', value: '1a1f29', number: '8a5200' },
  dark: { base: 'vs-dark', surface: '#161a21', muted: '9ba4b3', key: '89a8ff', value: 'e6e9ef', number: 'efb64f' },
} as const;

for (const [name, { base, surface, muted, key, value, number }] of Object.entries(THEMES)) {
  const colours = { comment: muted, type: key, keyword: key, string: value, 'string.yaml': value, number };
  monaco.editor.defineTheme(`signalbox-${name}`, {
    base,
    inherit: true,
    rules: Object.entries(colours).map(([token, foreground]) => ({ token, foreground })),
    colors: { 'editor.background': surface, 'editorLineNumber.foreground': `#${muted}` },
  });
}

const prefersDark = window.matchMedia('(prefers-color-scheme: dark)');

export function applyTheme(): void {
  monaco.editor.setTheme(prefersDark.matches ? 'signalbox-dark' : 'signalbox-light');
}

prefersDark.addEventListener('change', applyTheme);
void document.fonts.load('12px "JetBrains Mono Variable"').then(() => monaco.editor.remeasureFonts());
