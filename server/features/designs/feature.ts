import type { Feature } from '../../model/feature.ts';
import { kindsOf } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { routesFeature } from '../routes/feature.ts';
import { designCatalogue } from './catalogue.ts';
import { designChecks } from './checks.ts';
import { testsEffect } from './effect.ts';
import { withCompiledDesigns } from './expand.ts';

export const designsFeature: Feature = {
  name: 'designs',
  analyses: [Kind.RouteDesign],
  reads: kindsOf(routesFeature),
  // What a design compiles to is accounted for as well.
  claims: [{ kinds: [Kind.RouteDesign], analysed: ['spec'] }],
  controllers: [{ generates: [], reconcile: withCompiledDesigns }],
  catalogue: designCatalogue,
  checks: designChecks,
  effects: [testsEffect],
};
