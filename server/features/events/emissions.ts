import { uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, kindIdOf, type Labels } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { apiServerEventTypes, PING_EVENT_TYPE } from './built-in-kinds.ts';
import type { CloudEvent } from './filters/event.ts';
import { eventKindOf } from './source-kinds.ts';

/** One sort of event that a source sends. */
export interface Emission {
  /** Tells it from the source's others: its type, and for an ApiServerSource the kind that it is about. */
  readonly label: string;
  readonly event: CloudEvent;
}

/** Never empty: a source that declares nothing sends events of which nothing is known but its overrides. */
export function emissionsOf(snapshot: Snapshot, source: KubeObject): Emission[] {
  const emissions = declaredEmissions(snapshot, source);
  const all = emissions.length > 0 ? emissions : [emission('events of any type', {}, 'ANY')];
  return uniqueBy(all, ({ label }) => label).map(({ label, event }) => ({
    label,
    event: withOverrides(source, event),
  }));
}

export function withOverrides(source: KubeObject, event: CloudEvent): CloudEvent {
  const overrides = Object.entries(Field.of(source, 'spec', 'ceOverrides', 'extensions').textMap());
  // The CloudEvents SDK puts the names of extensions in lower case.
  const extensions = Object.fromEntries(overrides.map(([name, value]) => [name.toLowerCase(), value]));
  return { ...event, attributes: { ...event.attributes, ...extensions } };
}

function declaredEmissions(snapshot: Snapshot, source: KubeObject): Emission[] {
  const kind = kindIdOf(source);
  if (kind === Kind.PingSource) return [pingEmission(source)];
  if (kind === Kind.ApiServerSource) return apiServerEmissions(source);
  const reported = reportedAttributes(source);
  if (reported.length === 0) {
    return eventKindOf(snapshot, kind).eventTypes.map(({ type }) => emission(type, { type }, 'ANY'));
  }
  return reported.map(({ type = '', source: from }) => {
    const isAmbiguous = reported.some((other) => other.type === type && other.source !== from);
    return emission(isAmbiguous ? `${type} from ${from}` : type, { type, ...(from && { source: from }) }, 'ANY');
  });
}

function pingEmission(source: KubeObject): Emission {
  const { namespace, name } = source.metadata;
  const datacontenttype = Field.of(source, 'spec', 'contentType').text();
  const attributes = {
    type: PING_EVENT_TYPE,
    source: `/apis/v1/namespaces/${namespace}/pingsources/${name}`,
    ...(datacontenttype && { datacontenttype }),
  };
  return emission(PING_EVENT_TYPE, attributes, ['time', 'datacontenttype']);
}

function apiServerEmissions(source: KubeObject): Emission[] {
  const spec = Field.of(source, 'spec');
  const from = reportedAttributes(source)[0]?.source;
  const types = apiServerEventTypes(spec.at('mode').text() === 'Resource' ? 'resource' : 'ref');
  const unknown = ['time', 'subject', 'datacontenttype', 'name', 'namespace', 'apiversion'];
  const kinds = spec
    .at('resources')
    .items()
    .flatMap((resource) => resource.at('kind').text() ?? []);
  return kinds.flatMap((kind) =>
    types.map((type) => emission(`${type} (${kind})`, { type, kind, ...(from && { source: from }) }, unknown)),
  );
}

function reportedAttributes(source: KubeObject): Labels[] {
  return Field.of(source, 'status', 'ceAttributes')
    .items()
    .map((entry) => entry.textMap())
    .filter(({ type }) => type);
}

function emission(label: string, attributes: Labels, unknown: CloudEvent['unknown']): Emission {
  return { label, event: { attributes: { specversion: '1.0', ...attributes }, unknown } };
}
