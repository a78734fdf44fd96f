import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const eventsCatalogue = {
  'events/sink-invalid': {
    severity: 'ERROR',
    title: 'Invalid destination',
    explanation:
      'A sink, subscriber, reply or dead-letter sink needs a ref with apiVersion, kind and name, or a uri with a scheme and a host. With both, the uri must be relative.',
  },
  'events/sink-not-found': {
    severity: 'ERROR',
    title: 'Destination not found',
    explanation:
      'No events are delivered until it exists. A ref is found by group, kind, namespace and name, so a Service and a Knative Service of one name are different.',
  },
  'events/dead-letter-not-found': {
    severity: 'ERROR',
    title: 'Dead-letter sink not found',
    explanation: 'Knative cannot resolve it, so the object that names it does not become ready.',
  },
  'events/sink-not-addressable': {
    severity: 'ERROR',
    title: 'Destination has no address',
    explanation:
      'Events go to a Service, or to an object with status.address such as a Broker or a Knative Service. For a Deployment, name its Service.',
  },
  'events/sink-path-replaced': {
    severity: 'WARNING',
    title: 'The uri replaces the Broker’s path',
    explanation:
      'A relative uri is resolved as a browser would. A Broker is addressed by the path /NAMESPACE/NAME, so events sent to another path miss it. Remove the uri.',
  },
  'events/sink-port-missing': {
    severity: 'ERROR',
    title: 'The Service has no port 80',
    explanation:
      'A ref to a Service is always addressed on port 80, or 443 with CACerts, whatever the Service exposes. Add that port, or use a uri that names another.',
  },
  'events/sink-cross-namespace': {
    severity: 'INFO',
    title: 'Events go to another namespace',
    explanation: 'Knative allows it. Whoever controls that namespace gets the events.',
  },
  'events/sink-uri-no-namespace': {
    severity: 'WARNING',
    title: 'Service address with no namespace',
    explanation: 'A Service is reached at NAME.NAMESPACE.svc. Without the namespace, the name does not resolve.',
  },
  'events/broker-not-found': {
    severity: 'ERROR',
    title: 'Broker not found',
    explanation: 'A Trigger gets events only from a Broker in its own namespace, and spec.broker has no default.',
  },
  'events/channel-not-found': {
    severity: 'ERROR',
    title: 'Channel not found',
    explanation:
      'A Subscription gets events only from a channel in its own namespace, named by apiVersion, kind and name.',
  },
  'events/subject-not-found': {
    severity: 'WARNING',
    title: 'Subject not found',
    explanation: 'The SinkBinding has no effect until the workload that it names exists in its namespace.',
  },
  'events/schedule-invalid': {
    severity: 'ERROR',
    title: 'Invalid schedule',
    explanation:
      'A PingSource takes 5 cron fields, 6 with seconds first, or a name such as @hourly, and an IANA time zone. @every, L and weekday 7 are refused.',
  },
  'events/schedule-never-runs': {
    severity: 'WARNING',
    title: 'Schedule never runs',
    explanation:
      'Knative accepts a date that does not exist, such as 30 February, and then sends no event. The day comes before the month.',
  },
  'events/data-invalid': {
    severity: 'ERROR',
    title: 'Invalid payload',
    explanation:
      'A PingSource takes data or dataBase64, not both. With the content type application/json, the payload must be a JSON object.',
  },
  'events/filter-invalid': {
    severity: 'ERROR',
    title: 'Invalid filter',
    explanation:
      'Attribute names are a lower-case letter followed by lower-case letters and digits, each entry of filters has one dialect, and a cesql expression must parse.',
  },
  'events/filter-ignored': {
    severity: 'WARNING',
    title: 'filter is ignored',
    explanation: 'When filters is not empty it replaces filter. Move the attributes into filters, or remove them.',
  },
  'events/filter-undecided': {
    severity: 'INFO',
    title: 'A filter was not checked',
    explanation:
      'The CESQL expression is too long for Signalbox to parse or evaluate. Split it into several entries of all or any.',
  },
  'events/filter-empty-value': {
    severity: 'WARNING',
    title: 'Filter with an empty value',
    explanation:
      'Knative accepts an exact, prefix or suffix map with an empty value, and then drops the whole map. If it was the only filter, every event passes.',
  },
  'events/no-dead-letter': {
    severity: 'INFO',
    title: 'No dead-letter sink',
    explanation:
      'An event that still fails after its retries is lost. Set delivery.deadLetterSink here, or on the Broker or channel.',
  },
  'events/service-account-missing': {
    severity: 'ERROR',
    title: 'Service account not found',
    explanation: 'The adapter’s pods cannot be created until the account exists in the source’s namespace.',
  },
  'events/permission-missing': {
    severity: 'ERROR',
    title: 'Missing rights',
    explanation:
      'An ApiServerSource needs get, list and watch on each of its resources, wherever it watches. Rights held through a group, or for named objects only, do not count.',
  },
  'events/permission-excessive': {
    severity: 'WARNING',
    title: 'Excessive rights',
    explanation:
      'Whoever controls the source’s image or pod has these rights too. Give it an account of its own, with a Role that lists only what it needs.',
  },
  'events/adapter-privileged': {
    severity: 'WARNING',
    title: 'Privileged adapter',
    explanation:
      'Its pods break the baseline Pod Security Standard, so they can reach into their node, and a namespace that enforces the standard refuses them.',
  },
  'events/not-ready': {
    severity: 'WARNING',
    title: 'Not ready',
    explanation: 'Its controller reports Ready as False. The message quotes the condition that fails.',
  },
} satisfies Catalogue;

export const report = reporterFor(eventsCatalogue);
