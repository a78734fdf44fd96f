import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';

/** A match names a claim of the request's token as if it were a header. */
export function isClaim(header: string): boolean {
  return /^@request\.auth\.claims[.[]/i.test(header);
}

export function claimMatchesOf(virtualService: KubeObject): Field[] {
  return Field.of(virtualService, 'spec', 'http')
    .items()
    .flatMap((rule) => rule.at('match').items())
    .flatMap((match) => [...match.at('headers').entries(), ...match.at('withoutHeaders').entries()])
    .flatMap(([name, field]) => (isClaim(name) ? field : []));
}
