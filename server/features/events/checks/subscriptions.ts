import { Field } from '../../../../common/field.ts';
import { describeObject, describeRef, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { counted, didYouMean } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { MAX_TOKENS } from '../filters/cesql-parser.ts';
import { filtersOf } from '../filters/filter.ts';
import { isTrigger, subscriptionsIn } from '../subscriptions.ts';

export function checkBrokersAndChannels(snapshot: Snapshot, namespace: string): Finding[] {
  return subscriptionsIn(snapshot, namespace).flatMap(({ object, subscribableField, subscribableRef }) => {
    const code = isTrigger(object) ? 'events/broker-not-found' : 'events/channel-not-found';
    if (!subscribableRef) {
      const needed = isTrigger(object)
        ? 'spec.broker must name a Broker, and has no default'
        : 'spec.channel must give the apiVersion, kind and name of a channel in its own namespace';
      return [report(code, subscribableField, { message: `${describeObject(object)} gets no events: ${needed}.` })];
    }
    if (!snapshot.lacks(kindIdOf(subscribableRef), namespace, subscribableRef.name)) return [];
    const others = snapshot.list(kindIdOf(subscribableRef), namespace).map(({ metadata }) => metadata.name);
    const message = `${describeObject(object)} gets no events: ${describeRef(subscribableRef)} does not exist.${didYouMean(subscribableRef.name, others)}`;
    return [report(code, subscribableField, { message, subject: subscribableRef.name })];
  });
}

export function checkDeadLetterSinks(snapshot: Snapshot, namespace: string): Finding[] {
  return subscriptionsIn(snapshot, namespace).flatMap(({ object, subscribable, deadLetter }) => {
    if (!subscribable || deadLetter) return [];
    const message = `Neither ${describeObject(object)} nor ${describeObject(subscribable)} has a dead-letter sink, so an event that cannot be delivered is lost.`;
    const related = [Field.of(subscribable, 'spec', 'delivery')];
    return [report('events/no-dead-letter', Field.of(object, 'spec', 'delivery'), { message, related })];
  });
}

export function checkFilters(snapshot: Snapshot, namespace: string): Finding[] {
  return [Kind.Trigger, Kind.ApiServerSource].flatMap((kind) => snapshot.list(kind, namespace).flatMap(filterFindings));
}

function filterFindings(object: KubeObject): Finding[] {
  const { faults, emptyValues, unparsed, ignored, effective } = filtersOf(object);
  const name = describeObject(object);
  const findings = faults.map(({ field, subject, text }) =>
    report('events/filter-invalid', field, { message: `The filter of ${name} is invalid: ${text}.`, subject }),
  );
  for (const { field, name: attribute } of emptyValues) {
    const dialect = field.path.at(-2);
    const message = `${name} has an empty value for ${attribute}, so Knative drops that whole ${dialect} map${effective ? '' : ', and every event passes'}. To require an attribute, use cesql: EXISTS ${attribute}.`;
    findings.push(report('events/filter-empty-value', field, { message, subject: `${dialect} ${attribute}` }));
  }
  for (const field of unparsed) {
    const message = `An expression of ${name} has over ${counted(MAX_TOKENS, 'token')}, so it was not checked whether it is valid.`;
    findings.push(report('events/filter-undecided', field, { message }));
  }
  if (ignored) {
    const message = `${name} has both filter and filters, and Knative applies only filters. Move the attributes there, as an exact entry, or remove them.`;
    findings.push(
      report('events/filter-ignored', ignored, { message, related: [Field.of(object, 'spec', 'filters')] }),
    );
  }
  return findings;
}
