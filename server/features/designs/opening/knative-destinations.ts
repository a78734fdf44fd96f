import type { Field } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { knativeServiceNamed } from '../../knative/implied.ts';
import { expandHosts, localHostOf } from '../../knative/names.ts';
import { revisionHeaders } from '../../knative/serving/revisions.ts';
import type { DesignDestination } from '../schema.ts';
import type { Reader } from './reader.ts';

/** The destination as a Knative Service, if it names one and the Host is rewritten to it. */
export function asKnativeService(
  { snapshot, object }: Reader,
  { service = '', port = 80, subset, ...rest }: DesignDestination,
  rewrittenHost: string | undefined,
): DesignDestination | undefined {
  const namespace = rest.namespace ?? namespaceOf(object);
  const backend = knativeServiceNamed(snapshot, namespace, service);
  const isAddressed = expandHosts([localHostOf(service, namespace)]).includes(rewrittenHost ?? '');
  if (backend?.type !== 'route' || !isAddressed || port !== 80 || subset) return undefined;
  return compact({ knativeService: backend.object.metadata.name, tag: backend.tag, ...rest });
}

/** Whether these headers and this port are how we would address the Revision of that name. If so, they are taken. */
export function takeRevisionHeaders(
  reader: Reader,
  headers: Field,
  namespace: string,
  name: string,
  port: unknown,
): boolean {
  const backend = knativeServiceNamed(reader.snapshot, namespace, name);
  const wanted = Object.entries(revisionHeaders(namespace, name));
  const isUsualPort = port === (backend?.type === 'revision' ? backend.port : 80);
  if (!isUsualPort || wanted.some(([header, value]) => headers.at(header).value !== value)) return false;
  for (const [header] of wanted) reader.take(headers.at(header));
  return true;
}
