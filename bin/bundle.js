// Loads the bundle with the bytecode that the build saved, as compiling it would take longer than checking a small folder.
// `module.enableCompileCache` needs Node 22, and helps only from a machine's second run on, which a CI job never has.
const { existsSync, readFileSync } = require('node:fs');
const { wrap } = require('node:module');
const { join } = require('node:path');
const { Script } = require('node:vm');

const FOLDER = join(__dirname, '../dist/cli');
const MAIN = 'main.cjs';

const chunks = new Map();

/** Bytecode fits one release of Node on one platform. Any other compiles the source, as it does under other V8 flags. */
function bytecodeFile(name) {
  return join(FOLDER, `${name}.${process.version}-${process.platform}-${process.arch}.bytecode`);
}

function compiled(name) {
  if (!chunks.has(name)) {
    const filename = join(FOLDER, name);
    const cachedData = existsSync(bytecodeFile(name)) ? readFileSync(bytecodeFile(name)) : undefined;
    chunks.set(name, { filename, script: new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData }) });
  }
  return chunks.get(name);
}

function load(name) {
  const chunk = compiled(name);
  if (!chunk.module) {
    chunk.module = { exports: {} };
    const requireInBundle = (id) => (id.startsWith('./') ? load(id.slice(2)) : require(id));
    chunk.script.runInThisContext()(chunk.module.exports, requireInBundle, chunk.module, chunk.filename, FOLDER);
  }
  return chunk.module.exports;
}

module.exports = { FOLDER, MAIN, bytecodeFile, compiled, load };
