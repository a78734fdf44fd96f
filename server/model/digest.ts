import { createHash } from 'node:crypto';
import { canonicalJson } from '../../common/json.ts';

export function digestOf(value: unknown): string {
  return createHash('sha256')
    .update(canonicalJson(value ?? null))
    .digest('hex')
    .slice(0, 32);
}
