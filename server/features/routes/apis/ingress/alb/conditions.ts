// What a path of an Ingress asks of a request, with the annotation `conditions.BACKEND`.
import { RE2JS } from 're2js';
import type { Field } from '../../../../../../common/field.ts';
import type { KubeObject } from '../../../../../../common/object.ts';
import { pathCondition, segmentsCondition, unknownCondition } from '../../../table/conditions.ts';
import type { Condition, ValueTest } from '../../../table/types.ts';
import { ALB_ANNOTATIONS, annotationAt, jsonAt } from './annotations.ts';

/** Far more than a balancer takes for one rule. */
const MAX_ALTERNATIVES = 200;

/** Those of its conditions, which are served beside the rule's own host. */
export function furtherHostsOf(ingress: KubeObject): string[] {
  return Object.keys(ingress.metadata.annotations ?? {})
    .filter((key) => key.startsWith(`${ALB_ANNOTATIONS}conditions.`))
    .flatMap((key) => valuesIn(jsonAt(ingress, key.slice(ALB_ANNOTATIONS.length)), 'hostheaderconfig'))
    .map((host) => host.toLowerCase().replace(/^.*[*?][^.]*/, '*'));
}

/** The most specific of the path's hosts that takes this one. A `*` there stands for any text, dots too. */
export function hostTaking(path: Field, own: string, host: string): string | undefined {
  const further = valuesIn(conditionsAt(path), 'hostheaderconfig').map((it) => it.toLowerCase());
  const patterns = own === '*' && further.length > 0 ? further : [own, ...further];
  return patterns.includes(host)
    ? host
    : patterns.find((it) => /[*?]/.test(it) && RE2JS.matches(regexOf(it), host))?.replace(/^.*[*?][^.]*/, '*');
}

/** Any one of them selects the path. */
export function alternativesOf(path: Field): Condition[][] {
  const list = conditionsAt(path);
  const own = ownCondition(path);
  const paths = [...own, ...valuesIn(list, 'pathpatternconfig').map((it) => pathCondition(globTest(it)))];
  const choices = [paths, ...list.items().map(choicesOf)].filter(({ length }) => length > 0);
  const isRead = list.exists || !annotationAt(path.object, `conditions.${backendNameAt(path)}`).exists;
  if (!isRead || choices.reduce((count, { length }) => count * length, 1) > MAX_ALTERNATIVES)
    return [[...own, unknownCondition('conditions that cannot be read')]];
  return choices.reduce<Condition[][]>(
    (sofar, next) => sofar.flatMap((first) => next.map((it) => [...first, it])),
    [[]],
  );
}

export function backendNameAt(path: Field): string {
  return (path.at('backend').exists ? path.at('backend') : path).at('service', 'name').text() ?? '';
}

function conditionsAt(path: Field): Field {
  return jsonAt(path.object, `conditions.${backendNameAt(path)}`);
}

function valuesIn(list: Field, config: string): string[] {
  return list.items().flatMap((it) => it.at(config, 'values').texts());
}

function ownCondition(path: Field): Condition[] {
  const [value, type] = [path.at('path').text(), path.at('pathType').text()];
  if (!value) return [];
  if (type === 'Prefix') return [segmentsCondition(value)];
  if (type === 'Exact') return [pathCondition({ type: 'exact', value })];
  const isRegex = annotationAt(path.object, 'use-regex-path-match').text() === 'true';
  return [isRegex ? unknownCondition(`whether the path matches ${value}`) : pathCondition(globTest(value))];
}

/** One of them must hold. Hosts and paths are taken together with the rule's own. */
function choicesOf(condition: Field): Condition[] {
  const field = condition.at('field').text();
  if (JSON.stringify(condition.value).includes('"regexvalues"')) return [unknownCondition(`a regex on the ${field}`)];
  switch (field) {
    case 'host-header':
    case 'path-pattern':
      return [];
    case 'http-request-method':
      return condition
        .at('httprequestmethodconfig', 'values')
        .texts()
        .map((value) => ({ part: 'method', name: '', test: { type: 'exact', value } }));
    case 'http-header': {
      const config = condition.at('httpheaderconfig');
      const name = config.at('httpheadername').text()?.toLowerCase() ?? '';
      return config
        .at('values')
        .texts()
        .map((it) => ({ part: 'header', name, test: globTest(it, true) }));
    }
    case 'query-string':
      return condition
        .at('querystringconfig', 'values')
        .items()
        .map((pair) => {
          const [name = '*', value = ''] = ['key', 'value'].map((key) => pair.at(key).text());
          return /[*?]/.test(name)
            ? unknownCondition(`whether the query has the value ${value}`)
            : { part: 'query', name, test: globTest(value, true), anyValue: true };
        });
    default:
      return [
        unknownCondition(
          field === 'source-ip'
            ? `whether the client is in ${condition.at('sourceipconfig', 'values').texts().join(' or ')}`
            : `the condition ${field}`,
        ),
      ];
  }
}

/** `*` stands for any text, and `?` for one character. */
function globTest(glob: string, ignoreCase = false): ValueTest {
  const [, start, star] = /^([^*?]*)(\*?)$/.exec(glob) ?? [];
  if (start !== undefined) return { type: star ? 'prefix' : 'exact', value: start, ...(ignoreCase && { ignoreCase }) };
  return { type: 'regex', value: `${ignoreCase ? '(?i)' : ''}${regexOf(glob)}`, written: glob, ignoreCase };
}

function regexOf(glob: string): string {
  return glob.replace(/[^*?]+|./g, (part) => ({ '*': '.*', '?': '.' })[part[0] ?? ''] ?? RE2JS.quote(part));
}
