// What proxies do to a path before they match it.

/** As Envoy has it. `mode` is the mesh's `pathNormalization`. A proxy that has none takes the path as it was sent. */
export function normalizedPath(path: string, mode: string | undefined): string {
  if (mode === undefined || mode === 'NONE') return path;
  const decodable = mode === 'DECODE_AND_MERGE_SLASHES' ? /[\w.~/\\-]/ : /[\w.~-]/;
  const decoded = path.replace(/%([\da-f]{2})/gi, (escaped, hex: string) => {
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return decodable.test(character) ? character : escaped;
  });
  const segments = decoded.replaceAll('\\', '/').split('/').slice(1);
  const kept: string[] = [];
  for (const [index, segment] of segments.entries()) {
    if (segment === '..') kept.pop();
    if (segment !== '.' && segment !== '..') kept.push(segment);
    else if (index === segments.length - 1) kept.push('');
  }
  const resolved = `/${kept.join('/')}`;
  return mode.endsWith('MERGE_SLASHES') ? resolved.replace(/\/{2,}/g, '/') : resolved;
}

/** A byte that is no part of a UTF-8 character is kept as a private character, this far up. */
const RAW_BYTES = 0xf700;

/** What nginx matches: every escape decoded, then slashes merged and dots resolved. Undefined if it refuses the path. */
export function decodedPath(sent: string): string | undefined {
  if (/%(?![\da-f]{2})|%00/i.test(sent)) return undefined;
  const segments = sent
    .replace(/(%[\da-f]{2})+/gi, decodedBytes)
    .split(/\/+/)
    .slice(1);
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === '..' && kept.pop() === undefined) return undefined;
    if (segment !== '.' && segment !== '..') kept.push(segment);
  }
  return `/${[...kept, ...(/^\.\.?$/.test(segments.at(-1) ?? '') ? [''] : [])].join('/')}`;
}

/** The way back, for a path that nginx has rewritten. It escapes less than a browser does. */
export function escapedPath(decoded: string): string {
  return decoded.replace(/[^!-~]|["#%<>?\\^`{|}]/gu, (character) => {
    const byte = (character.codePointAt(0) ?? 0) - RAW_BYTES;
    const bytes = byte >= 0x80 && byte <= 0xff ? [byte] : new TextEncoder().encode(character);
    return [...bytes].map((it) => `%${it.toString(16).toUpperCase().padStart(2, '0')}`).join('');
  });
}

function decodedBytes(escapes: string): string {
  const bytes = Uint8Array.from(escapes.split('%').slice(1), (hex) => Number.parseInt(hex, 16));
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  return text.includes('\ufffd')
    ? [...bytes].map((byte) => String.fromCharCode(byte < 0x80 ? byte : RAW_BYTES + byte)).join('')
    : text;
}
