// The server ships as one bundle. It then starts in a third of the time, and runs on the very versions that were tested.
import { createRequire } from 'node:module';
import { defineConfig } from 'rolldown';
import license from 'rollup-plugin-license';

/**
 * On Node 20, js-yaml's CommonJS build parses twice as fast as its ES module build. But its stand-in for `{ ...options }`
 * takes as long as parsing a short document does.
 */
const fasterYaml = {
  name: 'faster-yaml',
  resolveId: (id, importer) => (id === 'js-yaml' ? createRequire(importer).resolve(id) : null),
  transform: {
    filter: { id: /js-yaml\.cjs\.js$/ },
    handler: (code) => code.replaceAll(/(?<!function )_objectSpread2\(/g, 'Object.assign('),
  },
};

export default defineConfig({
  input: 'server/cli/main.ts',
  platform: 'node',
  transform: { target: 'node20' },
  // client-node's generated clients, which we do not use, would cost a second and 80 MB at each start.
  treeshake: { moduleSideEffects: [{ test: /client-node/, sideEffects: false }] },
  plugins: [fasterYaml, license({ thirdParty: { multipleVersions: true, output: 'dist/THIRD-PARTY.txt' } })],
  // V8 takes saved bytecode for scripts only: see bin/bundle.js.
  output: {
    dir: 'dist/cli',
    format: 'cjs',
    strict: true,
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    comments: { jsdoc: false, annotation: false },
  },
});
