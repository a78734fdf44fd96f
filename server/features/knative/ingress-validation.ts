import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { namespaceOf } from '../../../common/object.ts';
import { didYouMean } from '../../../common/text.ts';
import type { Obstacle } from './generation.ts';
import { type IngressPath, type IngressSplit, readIngressSpec } from './ingress.ts';

const HTTP_OPTIONS = ['Enabled', 'Redirected'];

/** What Knative's webhook refuses in a Knative Ingress. */
export const ingressFaults = perObject((ingress: KubeObject): readonly Obstacle[] => [...faultsOf(ingress)]);

export function invalid(origin: Field, reason: string, hint = ''): Obstacle {
  return { type: 'INVALID', origin, reason, hint, subject: reason };
}

export function describePath({ path, headers }: IngressPath): string {
  const names = Object.keys(headers);
  return `the path ${path ? `"${path}"` : 'for every URL'}${names.length > 0 ? ` with ${names.join(' and ')}` : ''}`;
}

function* faultsOf(ingress: KubeObject): Generator<Obstacle> {
  const { rules, tls, httpOption } = readIngressSpec(ingress);
  if (rules.length === 0) yield invalid(Field.of(ingress, 'spec', 'rules'), 'it has no rules');
  for (const { field, hosts, paths } of rules) {
    if (paths.length === 0)
      yield invalid(field.at('http', 'paths'), `the rule for ${hosts[0] ?? 'no host'} has no paths`);
    for (const path of paths) yield* pathFaults(path, namespaceOf(ingress));
  }
  for (const entry of tls) {
    for (const key of ['secretName', 'secretNamespace'] as const) {
      if (!entry[key]) yield invalid(entry.field.at(key), `a tls entry has no ${key}`);
    }
  }
  if (httpOption && !HTTP_OPTIONS.includes(httpOption)) {
    const reason = `httpOption "${httpOption}" is neither Enabled nor Redirected`;
    yield invalid(Field.of(ingress, 'spec', 'httpOption'), reason, didYouMean(httpOption, HTTP_OPTIONS));
  }
}

function* pathFaults(path: IngressPath, namespace: string): Generator<Obstacle> {
  const { field, splits } = path;
  const total = splits.reduce((sum, { percent }) => sum + percent, 0);
  if (splits.length === 0) yield invalid(field.at('splits'), `${describePath(path)} has no splits`);
  else if (total !== 100) {
    yield invalid(field.at('splits'), `the percents of ${describePath(path)} add up to ${total}, not 100`);
  }
  for (const split of splits) yield* splitFaults(split, namespace);
  const texts = [
    ...field
      .at('headers')
      .entries()
      .map(([, match]) => match.at('exact')),
    ...[field, ...splits.map((split) => split.field)].flatMap((parent) =>
      parent
        .at('appendHeaders')
        .entries()
        .map(([, value]) => value),
    ),
  ];
  for (const text of texts.filter((value) => value.exists && value.text() === undefined)) {
    yield invalid(text, `the header value ${JSON.stringify(text.value)} is not text`, ' Put it in quotes.');
  }
}

function* splitFaults(split: IngressSplit, namespace: string): Generator<Obstacle> {
  const { field, percent, serviceNamespace, serviceName } = split;
  const name = serviceName ? `the split to ${serviceName}` : 'a split';
  if (!Number.isInteger(percent) || percent < 0 || percent > 100) {
    yield invalid(field.at('percent'), `${name} has percent ${percent}, which is no whole number from 0 to 100`);
  }
  for (const key of ['serviceName', 'serviceNamespace', 'servicePort'] as const) {
    if (!split[key]) yield invalid(field.at(key), `${name} has no ${key}`);
  }
  if (serviceNamespace && serviceNamespace !== namespace) {
    const reason = `${name} names the namespace ${serviceNamespace}, and only the Ingress's own, ${namespace}, is allowed`;
    yield invalid(field.at('serviceNamespace'), reason);
  }
}
