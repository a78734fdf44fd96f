import { type Check, once } from '../../model/checks.ts';
import { faultyFields } from './fields.ts';
import { misspeltKinds, removedApis } from './kinds.ts';
import { malformedSecrets } from './secrets.ts';

export const manifestChecks: readonly Check[] = [misspeltKinds, removedApis, faultyFields, malformedSecrets].map(once);
