import type { Stop } from '../../changes/journey/sketch.ts';

export type JourneyStopMapper = Stop;
