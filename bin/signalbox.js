#!/usr/bin/env node
import { existsSync } from 'node:fs';

// Otherwise graphql checks, for every field of every answer, whether it has been loaded twice.
process.env.NODE_ENV ??= 'production';

const main = new URL('../dist/cli/main.js', import.meta.url);
if (existsSync(main)) {
  await import(main.href);
} else {
  console.error(
    'error: Signalbox has not been built. Run "npm install" (with scripts) or "npm run build" in its folder.',
  );
  process.exitCode = 2;
}
