import { createHash } from 'node:crypto';

export interface Random {
  below(limit: number): number;
  hex(length: number): string;
  uuid(): string;
}

/** The same sequence on every machine: the digests of a counter. */
export function seededRandom(seed: number): Random {
  let count = 0;
  const hex = (length: number) => createHash('sha256').update(`${seed}/${count++}`).digest('hex').slice(0, length);
  return {
    hex,
    below: (limit) => Number.parseInt(hex(8), 16) % limit,
    uuid: () => hex(32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  };
}
