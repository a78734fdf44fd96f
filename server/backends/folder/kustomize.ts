import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { UserError } from '../../model/errors.ts';
import { MAX_FILE_BYTES } from '../../model/yaml.ts';

const TIMEOUT_MS = 120_000;

/** The manifests that `kubectl apply -k` would send. */
export async function renderKustomization(folder: string, kubectl = 'kubectl'): Promise<string> {
  try {
    // An absolute path can be taken neither for a flag nor for a URL to fetch.
    const options = { maxBuffer: MAX_FILE_BYTES, timeout: TIMEOUT_MS };
    return (await promisify(execFile)(kubectl, ['kustomize', resolve(folder)], options)).stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === 'ENOENT') throw new UserError('UNAVAILABLE', `Rendering ${folder} needs kubectl on the PATH.`);
    throw new UserError('BAD_INPUT', `kubectl cannot render ${folder}: ${stderr?.trim() || message}`);
  }
}
