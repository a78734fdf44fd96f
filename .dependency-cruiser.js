// Which folder may import which. docs/architecture.md says what each holds. Biome forbids circles between files.
const forbid = (name, comment, from, to, more = {}) => ({ name, comment, severity: 'error', from, to, ...more });

/** From the lowest to the highest. */
const LAYERS = ['model', 'features', 'stores', 'changes', 'answers', 'api', 'cli'];

const upwards = LAYERS.slice(0, -1).map((layer, index) =>
  forbid(
    `${layer}-imports-upwards`,
    `Imports run one way: ${LAYERS.join(' ← ')}.`,
    { path: `^server/${layer}/` },
    { path: `^server/(${LAYERS.slice(index + 1).join('|')})/` },
  ),
);

export default {
  forbidden: [
    forbid('circle-of-folders', 'No folder imports itself, by any way.', {}, { circular: true }, { scope: 'folder' }),
    ...upwards,
    forbid(
      'cli-uses-api',
      'The CLI reaches the API only to start the server. What both say is in answers/.',
      { path: '^server/cli/', pathNot: '^server/cli/(commands/serve|login-options)\\.ts$' },
      { path: '^server/api/' },
    ),
    forbid(
      'impure',
      'Models and features do no I/O, and know no transport.',
      { path: '^(common|server/(model|features))/' },
      { path: '^(node:)?(fs|https?|net|child_process)(/|$)|node_modules/graphql/' },
    ),
    forbid(
      'store-by-name',
      'A change knows a store only by its interface.',
      { path: '^server/(changes|answers)/' },
      { path: '^server/stores/(folder|cluster)/' },
    ),
    forbid(
      'common-is-for-both',
      'The browser runs this code too.',
      { path: '^common/' },
      { path: '^(server|client|components|app)/' },
    ),
    forbid('common-uses-node', 'The browser runs this code too.', { path: '^common/' }, { dependencyTypes: ['core'] }),
  ],
  options: {
    // TypeScript 7 has no JavaScript API to parse with.
    parser: 'swc',
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$|/testing(\\.ts$|/)|/generated(\\.ts$|/)' },
  },
};
