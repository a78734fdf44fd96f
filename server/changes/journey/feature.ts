import { bgpFeature } from '../../features/bgp/feature.ts';
import { routesFeature } from '../../features/routes/feature.ts';
import type { Feature } from '../../model/feature.ts';
import { kindsOf } from '../../model/feature.ts';
import { darkHostsEffect, withdrawalsEffect } from './effects.ts';

export const journeyFeature: Feature = {
  name: 'journey',
  reads: [...kindsOf(routesFeature), ...kindsOf(bgpFeature)],
  effects: [darkHostsEffect, withdrawalsEffect],
};
