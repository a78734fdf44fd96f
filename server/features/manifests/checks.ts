import { type Check, once } from '../../model/checks.ts';
import { checkFields } from './fields.ts';
import { checkApiVersions, misspeltKinds } from './kinds.ts';
import { checkNames } from './names.ts';
import { checkSecrets } from './secrets.ts';

export const manifestChecks: readonly Check[] = [
  misspeltKinds,
  checkApiVersions,
  checkNames,
  checkFields,
  checkSecrets,
].map(once);
