import type { Stop } from '../../features/journey/sketch.ts';

export type JourneyStopMapper = Stop;
