import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const manifestCatalogue = {
  'manifest/unknown-kind': {
    severity: 'ERROR',
    title: 'Misspelt kind or API group',
    explanation:
      'No cluster serves this kind under this apiVersion, but one of nearly the same name exists. Until it is corrected, the object is left out of every analysis.',
  },
  'manifest/unknown-field': {
    severity: 'WARNING',
    title: 'Misspelt or unknown field',
    explanation:
      'The kind has no such field. Outside `metadata`, this is reported only if it has one of nearly the same name. The API server refuses or drops an unknown field, and Signalbox reads the object as if it were absent.',
  },
  'manifest/invalid-name': {
    severity: 'WARNING',
    title: 'Invalid object name',
    explanation:
      'The API server refuses the object. Most names must be a DNS subdomain, and that of a Service or a namespace a single DNS label.',
  },
  'manifest/wrong-type': {
    severity: 'WARNING',
    title: 'Value of the wrong type',
    explanation:
      'A number is in quotes, a label is not, or a single value stands where a list belongs. The API server refuses such an object, and Signalbox may read it as if the field were absent.',
  },
  'manifest/malformed-secret': {
    severity: 'WARNING',
    title: 'Secret or BGP password that is not written as meant',
    explanation:
      'Its data is misplaced or misspelt, or YAML reads an unquoted value as something else. The API server refuses such an object or stores it without the value. Signalbox hides all that could be the value.',
  },
  'manifest/removed-api': {
    severity: 'WARNING',
    title: 'API version that Kubernetes has removed',
    explanation: 'Current clusters refuse this apiVersion. `kubectl convert` rewrites a manifest for its successor.',
  },
} satisfies Catalogue;

export const report = reporterFor(manifestCatalogue);
