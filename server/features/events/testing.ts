import { runChecks } from '../../model/checks.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { eventsChecks } from './checks.ts';

export const object = (apiVersion: string, kind: string, name: string, content: object = {}, metadata: object = {}) =>
  JSON.stringify({ apiVersion, kind, metadata: { name, namespace: 'shop', ...metadata }, ...content });

export const service = (name: string, spec = {}) => object('v1', 'Service', name, { spec });
export const toService = (name: string) => ({ ref: { apiVersion: 'v1', kind: 'Service', name } });
export const toBroker = (name: string) => ({ ref: { apiVersion: 'eventing.knative.dev/v1', kind: 'Broker', name } });
export const broker = (name: string, spec = {}) => object('eventing.knative.dev/v1', 'Broker', name, { spec });

export const trigger = (name: string, spec: object) =>
  object('eventing.knative.dev/v1', 'Trigger', name, {
    spec: { broker: 'main', subscriber: toService('inbox'), ...spec },
  });

export const source = (kind: string, spec: object = {}, status?: object) =>
  object('sources.knative.dev/v1', kind, 'it', { spec: { sink: toService('inbox'), ...spec }, status });

export const check = (snapshot: Snapshot) => runChecks(eventsChecks, snapshot);
export const codesIn = (snapshot: Snapshot) => check(snapshot).map(({ code }) => code.replace('events/', ''));
