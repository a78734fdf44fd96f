import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { PROJECT_ROOT } from '../support/programs.ts';
import { tempFolder } from '../support/signalbox.ts';
import { documents, serviceYaml } from './support.ts';

it('two applies to one file lose no write', async () => {
  const services = (side: string, port: number) =>
    documents(...Array.from({ length: 40 }, (_, index) => serviceYaml(`${side}-${index}`, port)));
  const folder = tempFolder({ 'all.yaml': documents(services('a', 80), services('b', 80)) });
  await Promise.all(
    ['a', 'b'].map((side) => {
      const draft = tempFolder({ 'draft.yaml': services(side, 81) });
      const args = [join(PROJECT_ROOT, 'bin/signalbox.js'), 'apply', '--dir', folder, '-f', draft];
      return promisify(execFile)(process.execPath, args, { env: { XDG_STATE_HOME: tempFolder() } });
    }),
  );
  expect(readFileSync(join(folder, 'all.yaml'), 'utf8')).toBe(documents(services('a', 81), services('b', 81)));
  expect(readdirSync(folder)).toEqual(['all.yaml']);
});
