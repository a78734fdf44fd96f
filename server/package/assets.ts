import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file that ships with the package. This file and the bundle (dist/cli/) lie equally deep. */
export function assetPath(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}

export const VERSION: string = JSON.parse(readFileSync(assetPath('package.json'), 'utf8')).version;
