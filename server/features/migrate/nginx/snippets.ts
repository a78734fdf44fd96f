// Whether a snippet may keep callers from a backend. nginx has many ways to do that, so only what is known not to passes.

/** Directives that set headers, variables or limits, and let every request go on to the backend. */
const PASSING_DIRECTIVE =
  /^(if|set|add_header|more_\w+_headers|(proxy|grpc)_(?!pass$)\w+|(client|keepalive|gzip|brotli|sub_filter)\w*|\w+_(timeout|buffers|log)|expires|etag|charset|chunked_transfer_encoding|underscores_in_headers)$/;
/** Those outside a server mostly declare things, and ModSecurity's have a language of their own. */
const GUARDING_WORD =
  /\b(deny|allow|auth_\w+|satisfy|internal|ssl_\w*(verify|client)\w*|return\s+4\d\d|access_by_lua\w*|secure_link\w*)\b/;
const NO_DIRECTIVES = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|(?<![^\s;{}])#.*|\$\{\w+\}/g;

/** `name` is that of an annotation, or a key of the ConfigMap. */
export function isGuardingSnippet(name: string, text: string): boolean {
  if (!/^(configuration|server|location)-snippet$/.test(name))
    return name.endsWith('-snippet') && GUARDING_WORD.test(text);
  const directives = text
    .replace(NO_DIRECTIVES, '')
    .split(/[;{}]/)
    .flatMap((statement) => /[^\s(]+/.exec(statement)?.[0] ?? []);
  // A rewrite for some callers only is how they are sent to a login.
  return directives.some((it) => (it === 'rewrite' ? directives.includes('if') : !PASSING_DIRECTIVE.test(it)));
}
