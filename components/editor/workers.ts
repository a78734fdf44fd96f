/** Monaco's workers, from our own origin. Shared by our editors and the API explorer's. */
export function createWorker(label: string): Worker {
  if (label === 'yaml') return new Worker(new URL('./yaml.worker.ts', import.meta.url));
  if (label === 'json')
    return new Worker(new URL('monaco-editor/languages/features/json/json.worker.js', import.meta.url));
  if (label === 'graphql') return new Worker(new URL('monaco-graphql/esm/graphql.worker.js', import.meta.url));
  return new Worker(new URL('monaco-editor/editor/editor.worker.js', import.meta.url));
}

Object.assign(globalThis, { MonacoEnvironment: { getWorker: (_: string, label: string) => createWorker(label) } });
