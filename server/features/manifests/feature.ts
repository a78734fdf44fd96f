import type { Feature } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { manifestCatalogue } from './catalogue.ts';
import { manifestChecks } from './checks.ts';
import { manifestClaims } from './claims.ts';

export const manifestsFeature: Feature = {
  name: 'manifests',
  reads: [Kind.CustomResourceDefinition],
  claims: manifestClaims,
  catalogue: manifestCatalogue,
  checks: manifestChecks,
};
