// Saves the bundle's bytecode for bin/bundle.js. V8 compiles a function when it is first called, so the example is checked first.
import { readdirSync, writeFileSync } from 'node:fs';
import v8 from 'node:v8';
import { bytecodeFile, compiled, FOLDER, load, MAIN } from '../bin/bundle.js';

// Bytecode is refused under other flags than it was saved with, and the command sets some once it has been loaded.
v8.setFlagsFromString = () => {};
process.argv.splice(2, Infinity, 'check', 'examples/shop');
load(MAIN);

process.once('beforeExit', () => {
  for (const name of readdirSync(FOLDER).filter((file) => file.endsWith('.cjs')))
    writeFileSync(bytecodeFile(name), compiled(name).script.createCachedData());
  // The example has errors on purpose.
  process.exitCode = 0;
});
