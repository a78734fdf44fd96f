export interface NodeFile {
  readonly nameservers: readonly string[];
  readonly searches: readonly string[];
  readonly options: readonly string[];
  /** The first `nameserver` line with no address, counting from 1. The kubelet then starts no pod at all. */
  readonly brokenLine: number | undefined;
}

/** Reads any text as the kubelet reads a node's resolv.conf, which is not quite how libc does. */
export function readNodeFile(text: string): NodeFile {
  const nameservers: string[] = [];
  const options = new Map<string, string>();
  let searches: string[] = [];
  let brokenLine: number | undefined;

  for (const [index, line] of text.split('\n').entries()) {
    const [keyword, ...words] = wordsOf(line);
    if (keyword === 'nameserver') {
      if (words[0] === undefined) brokenLine ??= index + 1;
      else nameservers.push(words[0]);
    } else if (keyword === 'search') {
      searches = words.filter((word) => word !== '.').map(withoutTrailingDot);
    } else if (keyword === 'options') {
      for (const option of words) options.set(splitOption(option).name, option);
    }
  }
  return { nameservers, searches, options: [...options.values()], brokenLine };
}

/** Go's white space. `\s` differs: it takes a byte order mark for a space, and misses U+0085. */
export function wordsOf(line: string): string[] {
  return line.split(/\p{White_Space}+/u).filter((word) => word !== '');
}

export function withoutTrailingDot(domain: string): string {
  return domain.endsWith('.') ? domain.slice(0, -1) : domain;
}

export function splitOption(option: string): { name: string; value: string } {
  const colon = option.indexOf(':');
  return colon < 0 ? { name: option, value: '' } : { name: option.slice(0, colon), value: option.slice(colon + 1) };
}
