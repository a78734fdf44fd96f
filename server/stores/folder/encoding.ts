import { isAscii } from 'node:buffer';
import { UserError } from '../../../common/errors.ts';
import { requireHeap } from '../../model/heap.ts';

export interface Encoding {
  readonly charset: 'utf-8' | 'utf-16le' | 'utf-16be';
  readonly hasBom: boolean;
}

export const UTF_8: Encoding = { charset: 'utf-8', hasBom: false };

const BOM = '\uFEFF';

/** Strict, because a byte replaced on reading would be lost on writing back. */
export function decode(bytes: Uint8Array): { text: string; encoding: Encoding } {
  requireHeap(bytes.length * (isAscii(bytes) ? 1 : 2));
  const charset = charsetOf(bytes);
  const text = decodeAs(charset, bytes);
  if (text === undefined || text.includes('\0')) {
    throw new UserError('BAD_INPUT', 'This is not UTF-8, nor UTF-16 with a byte order mark. Save it as UTF-8.');
  }
  const hasBom = text.startsWith(BOM);
  return { text: hasBom ? text.slice(1) : text, encoding: { charset, hasBom } };
}

export function encode(text: string, { charset, hasBom }: Encoding): Buffer {
  const bytes = Buffer.from(hasBom ? BOM + text : text, charset === 'utf-8' ? 'utf8' : 'utf16le');
  return charset === 'utf-16be' ? bytes.swap16() : bytes;
}

/** As for kubectl, text with no byte order mark is UTF-8. */
function charsetOf([first, second]: Uint8Array): Encoding['charset'] {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return 'utf-8';
}

function decodeAs(charset: Encoding['charset'], bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(charset, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
