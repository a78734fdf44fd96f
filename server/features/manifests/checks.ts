import { type Check, once } from '../../model/checks.ts';
import { checkFields } from './fields.ts';
import { checkApiVersions, misspeltKinds } from './kinds.ts';
import { checkSecrets } from './secrets.ts';

export const manifestChecks: readonly Check[] = [misspeltKinds, checkApiVersions, checkFields, checkSecrets].map(once);
