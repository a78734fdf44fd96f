import type { Check } from '../../model/findings.ts';
import { misspeltFields } from './fields.ts';
import { misspeltKinds, removedApis } from './types.ts';

export const manifestChecks: readonly Check[] = [misspeltKinds, removedApis, misspeltFields];
