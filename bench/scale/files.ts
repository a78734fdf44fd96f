import { join } from 'node:path';
import type { KubeObject } from '../../common/object.ts';
import { toYamlDocuments } from '../../common/yaml/read.ts';
import { PROJECT_ROOT } from '../../e2e/support/programs.ts';
import { tempFolder } from '../../e2e/support/signalbox.ts';
import type { Command } from './measure.ts';

/** A temporary folder with these objects, by file name. */
export function folderOf(files: Iterable<[string, KubeObject[]]>): string {
  return tempFolder(Object.fromEntries([...files].map(([name, objects]) => [name, toYamlDocuments(objects)])));
}

// js-yaml's CommonJS build, which is the faster one.
const PARSE_ONLY = `
  const { readdirSync, readFileSync } = require('node:fs');
  const { loadAll } = require(${JSON.stringify(join(PROJECT_ROOT, 'node_modules/js-yaml'))});
  for (const folder of process.argv.slice(1))
    for (const file of readdirSync(folder, { recursive: true }))
      if (file.endsWith('.yaml')) loadAll(readFileSync(folder + '/' + file, 'utf8'));`;

/** Parses the YAML of these folders, and keeps nothing. */
export function onlyParsing(...folders: string[]): Command {
  return [process.execPath, '-e', PARSE_ONLY, ...folders];
}
