import { hrefWith, plainRef, type Ref } from '@/client/refs';

export const EVENTS_PAGE = { title: 'Events', href: '/events/' };
export const TRIGGER = { apiVersion: 'eventing.knative.dev/v1', kind: 'Trigger' };

export function sourceHref(ref: Ref): string {
  return hrefWith('/events/source/', { ...plainRef(ref) });
}

/** With no name, the form is for a new object. */
export function formHref({ apiVersion, kind, namespace, name }: Omit<Ref, 'name'> & { name?: string }): string {
  return hrefWith('/events/edit/', { apiVersion, kind, namespace, name });
}

/** How the Trace tab's address names where the event starts. */
export function encodeStart({ apiVersion, kind, namespace, name }: Ref): string {
  return [apiVersion, kind, namespace, name].join('/');
}

export function decodeStart(text: string): Ref | undefined {
  const [, apiVersion, kind, namespace, name] = /^(.+)\/([^/]+)\/([^/]+)\/([^/]+)$/.exec(text) ?? [];
  return apiVersion && kind && name ? { apiVersion, kind, namespace, name } : undefined;
}

export function eventTraceHref(from: Ref): string {
  return hrefWith('/events/', { tab: 'trace', from: encodeStart(from) });
}
