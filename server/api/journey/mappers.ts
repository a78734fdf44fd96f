import type { Stop } from '../../features/journey/drawing.ts';

export type JourneyStopMapper = Stop;
