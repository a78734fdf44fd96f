#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { FOLDER, MAIN, load } = require('./bundle.js');

// Otherwise graphql checks, for every field of every answer, whether it has been loaded twice.
process.env.NODE_ENV ??= 'production';

if (existsSync(join(FOLDER, MAIN))) {
  load(MAIN);
} else {
  console.error(
    'error: Signalbox has not been built. Run "npm install" (with scripts) or "npm run build" in its folder.',
  );
  process.exitCode = 2;
}
