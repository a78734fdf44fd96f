import type { Field } from '../../../../common/field.ts';
import {
  isUnrendered,
  list,
  mapOf,
  type Refusal,
  type Rule,
  record,
  refuseIf,
  text,
} from '../../mesh/admission-rules.ts';

const HEADER_NAME = /^:?[\w!#$%&'*+.^`|~-]+$/;
const AUTHORITY = /^(host|:authority)$/i;
/** Envoy's `%%`, `%NAME%` and `%NAME(arguments)%`. */
const SUBSTITUTION = /%%|%\w+(\([^)]*\))?(:\d+)?%/g;

export function headerNameFault(name: string): string | undefined {
  return HEADER_NAME.test(name) || isUnrendered(name) ? undefined : 'is no header’s name';
}

/** The places in `headers` that set the request's authority. */
export function authoritiesSetBy(headers: Field): Field[] {
  return ['set', 'add']
    .flatMap((operation) => headers.at('request', operation).entries())
    .flatMap(([name, field]) => (AUTHORITY.test(name) ? field : []));
}

const value = text(
  (written) =>
    (/[\r\n]/.test(written) && 'has a line break') ||
    (written.replace(SUBSTITUTION, '').includes('%') && 'has a lone %: Envoy reads one as %%'),
  (written) => written.replace(new RegExp(`${SUBSTITUTION.source}|%`, 'g'), (part) => (part === '%' ? '%%' : part)),
);

function changeFault(name: string): string | undefined {
  return AUTHORITY.test(name) || name.startsWith(':') ? 'may not be changed here' : headerNameFault(name);
}

function operations({ maySetAuthority }: { maySetAuthority: boolean }): Rule {
  const written = mapOf((field, name): Refusal[] => {
    const fault = maySetAuthority && AUTHORITY.test(name) ? undefined : changeFault(name);
    return [...refuseIf(fault, field, fault ?? ''), ...value(field)];
  });
  return record({ set: written, add: written, remove: list(text(changeFault)) });
}

export const headers = record({
  request: operations({ maySetAuthority: true }),
  response: operations({ maySetAuthority: false }),
});
