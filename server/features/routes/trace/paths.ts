// What Envoy does to a path before it matches, under each of the mesh's settings.

/** `mode` is the mesh's `pathNormalization`. A proxy that has none takes the path as it was sent. */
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
