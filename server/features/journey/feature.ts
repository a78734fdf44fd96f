import type { Feature } from '../../model/feature.ts';
import { kindsOf } from '../../model/feature.ts';
import { metalLbFeature } from '../metallb/feature.ts';
import { routesFeature } from '../routes/feature.ts';
import { darkHostsEffect } from './effects.ts';
import { withdrawalsEffect } from './withdrawals.ts';

export const journeyFeature: Feature = {
  name: 'journey',
  reads: [...kindsOf(routesFeature), ...kindsOf(metalLbFeature)],
  effects: [darkHostsEffect, withdrawalsEffect],
};
