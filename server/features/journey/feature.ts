import type { Feature } from '../../model/feature.ts';
import { kindsOf } from '../../model/feature.ts';
import { bgpFeature } from '../bgp/feature.ts';
import { routesFeature } from '../routes/feature.ts';
import { darkHostsEffect, withdrawalsEffect } from './effects.ts';

export const journeyFeature: Feature = {
  name: 'journey',
  reads: [...kindsOf(routesFeature), ...kindsOf(bgpFeature)],
  effects: [darkHostsEffect, withdrawalsEffect],
};
