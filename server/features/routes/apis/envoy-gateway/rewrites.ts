// Where Envoy Gateway's prefix rewrites and redirects depart from the specification.
import { RE2JS } from 're2js';
import { withoutTrailingSlashes } from '../../table/conditions.ts';
import type { PathRewrite, Redirect, Row, Rule } from '../../table/types.ts';
import { writtenPathOf } from '../gateway-api/order.ts';
import { isRootPrefix, withPrefixRewrites, withRootAsCharacter } from '../gateway-api/rows.ts';

/** Whatever the scheme, neither is ever written into a `Location`. */
const UNWRITTEN_PORTS: readonly unknown[] = [80, 443, 'usual'];

export function withRedirectPort(rule: Rule, listenerPort: number): Rule {
  const { action } = rule;
  if (action.type !== 'redirect') return rule;
  const { port, host } = action.redirect;
  if (!UNWRITTEN_PORTS.includes(port === 'listener' ? listenerPort : port)) return rule;
  return withRedirect(rule, { ...action.redirect, port: host ? 'usual' : 'authority' });
}

/** A `ReplacePrefixMatch` keeps the specification's form wherever it comes to the same. */
export function withPrefixReplaced(row: Row, mergesSlashes: boolean): Row {
  const { type, value: prefix } = writtenPathOf(row.match);
  if (type !== 'PathPrefix') return row;
  const isRoot = isRootPrefix(row);
  const replacement = (text: string, keepsSlash: boolean): PathRewrite | undefined => {
    if (text === '' || text === '/') {
      const isAsSpecified = mergesSlashes && (isRoot || !prefix.endsWith('/'));
      return isAsSpecified ? undefined : { type: 'regex', pattern: `^${RE2JS.quote(prefix)}/*`, value: '/' };
    }
    const value = keepsSlash ? text : withoutTrailingSlashes(text);
    return isRoot || value.endsWith('/') ? { type: 'prefix', value } : undefined;
  };
  const { action } = row.rule;
  const redirect = action.type === 'redirect' ? action.redirect : undefined;
  const path = redirect?.path?.type === 'segments' ? replacement(redirect.path.value, true) : undefined;
  const rule =
    redirect && path
      ? withRedirect(row.rule, { ...redirect, path })
      : withPrefixRewrites(row.rule, (text) => replacement(text, false));
  return isRoot ? withRootAsCharacter(row, rule) : { ...row, rule };
}

function withRedirect(rule: Rule, redirect: Redirect): Rule {
  return { ...rule, action: { type: 'redirect', redirect } };
}
