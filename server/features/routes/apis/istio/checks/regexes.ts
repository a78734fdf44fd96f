import { Field } from '../../../../../../common/field.ts';
import type { KubeObject } from '../../../../../../common/object.ts';
import type { Finding } from '../../../../../model/findings.ts';
import { hasPlaceholder } from '../../../../../model/kube/placeholders.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { report } from '../../../catalogue.ts';
import { regexFault } from '../../../regex.ts';
import { nameOf } from '../../../wording.ts';

const MAX_BYTES = 1024;

/** A VirtualService's patterns are RE2. */
export function checkRegexes(_: Snapshot, route: KubeObject): Finding[] {
  const rules = Field.of(route, 'spec', 'http').items();
  return rules.flatMap(patternsOf).flatMap((field) => {
    const pattern = field.text();
    const fault = pattern === undefined || hasPlaceholder(pattern) ? undefined : faultOf(pattern);
    if (!fault) return [];
    const message = `\`${pattern}\` in ${nameOf(route)} ${fault}.`;
    return [report('route/invalid-regex', field, { subject: pattern, message })];
  });
}

function faultOf(pattern: string): string | undefined {
  if (pattern === '') return 'is empty, which Istio refuses';
  if (new TextEncoder().encode(pattern).length > MAX_BYTES)
    return `is longer than the ${MAX_BYTES} bytes that Istio takes`;
  const fault = regexFault(pattern);
  return fault && `is not valid RE2: ${fault}`;
}

function patternsOf(rule: Field): Field[] {
  const valuesOf = (map: Field): Field[] => map.entries().map(([, test]) => test);
  const tests = rule
    .at('match')
    .items()
    .flatMap((match) => [
      ...['uri', 'method', 'authority', 'scheme'].map((part) => match.at(part)),
      ...['headers', 'queryParams'].flatMap((part) => valuesOf(match.at(part))),
      // There alone, `*` stands for any value.
      ...valuesOf(match.at('withoutHeaders')).filter((test) => test.at('regex').text() !== '*'),
    ]);
  return [
    ...[...tests, ...rule.at('corsPolicy', 'allowOrigins').items()].map((test) => test.at('regex')),
    rule.at('rewrite', 'uriRegexRewrite', 'match'),
  ];
}
