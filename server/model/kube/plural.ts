/** The name of a kind's resource by the usual rule, for where no API server can be asked. */
export function pluralOf(kind: string): string {
  const singular = kind.toLowerCase();
  if (/(params|endpoints)$/.test(singular)) return singular;
  return `${singular.replace(/([^aeiou])y$/, '$1ie').replace(/(s|x|ch|sh)$/, '$1e')}s`;
}
