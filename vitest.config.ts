import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    alias: [
      // Without this, graphql is loaded once as a module and once as CommonJS, and rejects its own types.
      { find: /^graphql$/, replacement: 'graphql/index.js' },
      { find: /^@\//, replacement: `${import.meta.dirname}/` },
    ],
  },
  test: {
    // No more, as many files start real servers of their own.
    maxWorkers: 2,
    // Loading the server anew for each file would take a third of the unit tests' time.
    isolate: false,
    unstubEnvs: true,
    coverage: {
      include: ['{common,server,client,components}/**/*.{ts,tsx}'],
      exclude: [
        '**/*.test.ts',
        '**/testing.ts',
        '**/testing/**',
        'client/generated/**',
        'server/api/graphql/generated.ts',
      ],
      reporter: ['text-summary', 'html'],
    },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{common,server,client,components}/**/*.test.ts'],
          testTimeout: 180_000,
          execArgv: ['--expose-gc'],
        },
      },
      {
        extends: true,
        test: {
          name: 'programs',
          include: ['e2e/**/*.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
