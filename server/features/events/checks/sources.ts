import { Field } from '../../../../common/field.ts';
import { describeObject, describeRef, kindIdOf } from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { subjectRefOf } from '../adapter.ts';
import { report } from '../catalogue.ts';
import { sourcesIn, subscribablesIn, subscriptionObjectsIn } from '../inventory.ts';
import { payloadFaultOf, scheduleOf } from '../ping.ts';
import { everRuns } from '../schedule.ts';
import { statusOf } from '../status.ts';

export function checkSchedules(snapshot: Snapshot, namespace: string): Finding[] {
  return snapshot.list(Kind.PingSource, namespace).flatMap((ping) => {
    const read = scheduleOf(ping);
    if ('schedule' in read) {
      const message = `${describeObject(ping)} sends nothing, as the time that its schedule names never comes.`;
      const field = Field.of(ping, 'spec', 'schedule');
      return everRuns(read.schedule) ? [] : [report('events/schedule-never-runs', field, { message })];
    }
    const message = `The ${read.in} of ${describeObject(ping)} is invalid: ${read.fault}.`;
    return [report('events/schedule-invalid', Field.of(ping, 'spec', read.in), { message, subject: read.in })];
  });
}

export function checkPayloads(snapshot: Snapshot, namespace: string): Finding[] {
  return snapshot.list(Kind.PingSource, namespace).flatMap((ping) => {
    const fault = payloadFaultOf(ping);
    if (!fault) return [];
    const message = `The payload of ${describeObject(ping)} is invalid: ${fault.text}.`;
    return [report('events/data-invalid', fault.field, { message })];
  });
}

export function checkSubjects(snapshot: Snapshot, namespace: string): Finding[] {
  return sourcesIn(snapshot, namespace).flatMap((source) => {
    const ref = kindIdOf(source) === Kind.SinkBinding ? subjectRefOf(source) : undefined;
    if (!ref?.name || !snapshot.lacks(kindIdOf(ref), namespace, ref.name)) return [];
    const others = snapshot.list(kindIdOf(ref), namespace).map(({ metadata }) => metadata.name);
    const message = `${describeObject(source)} binds ${describeRef(ref)}, which does not exist, so nothing sends its events.${didYouMean(ref.name, others)}`;
    return [report('events/subject-not-found', Field.of(source, 'spec', 'subject'), { message, subject: ref.name })];
  });
}

export function checkReadiness(snapshot: Snapshot, namespace: string): Finding[] {
  return [sourcesIn, subscribablesIn, subscriptionObjectsIn]
    .flatMap((objectsIn) => objectsIn(snapshot, namespace))
    .flatMap((object) => {
      const { readiness, explanation } = statusOf(object);
      if (readiness !== 'NOT_READY') return [];
      const message = `${describeObject(object)} is not ready. ${explanation}`;
      return [report('events/not-ready', Field.of(object, 'status', 'conditions'), { message })];
    });
}
