import { lengthOf, MAX_DOMAIN_LENGTH } from './limits.ts';
import { withoutTrailingDot } from './node-file.ts';

const SEARCH_LABEL = /^_?[a-z0-9]([a-z0-9_-]*[a-z0-9])?$/;

/** Why the API server (1.33 and later) refuses a search domain, as a clause. */
export function searchFault(search: string): string | undefined {
  if (search === '.') return undefined;
  const domain = withoutTrailingDot(search);
  const length = lengthOf(domain);
  if (length > MAX_DOMAIN_LENGTH) return `it has ${length} characters, and the limit is ${MAX_DOMAIN_LENGTH}`;
  const label = domain.split('.').find((each) => !SEARCH_LABEL.test(each));
  if (label === undefined) return undefined;
  if (label === '') return domain === '' ? 'it is empty' : 'it has an empty label';
  const stray = /[^a-z0-9_-]/u.exec(label)?.[0];
  if (stray === undefined) return `the label "${label}" must begin and end with a letter or digit`;
  return /[A-Z]/.test(stray) ? 'it must be in lower case' : `it contains ${JSON.stringify(stray)}`;
}

/** By the API server's lenient reading, which allows leading zeros. ipaddr.js would also take `1.2.3` and zones. */
export function isAddress(text: string): boolean {
  const plain = withoutLeadingZeros(text);
  if (plain.includes(':')) return /^[0-9a-f:.]+$/i.test(plain) && URL.canParse(`http://[${plain}]`);
  return /^\d+(\.\d+){3}$/.test(plain) && plain.split('.').every((part) => Number(part) <= 255);
}

export function withoutLeadingZeros(address: string): string {
  return address.replace(/(^|[.:])0+(?=[0-9a-f])/gi, '$1');
}
