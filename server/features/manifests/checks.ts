import { type Check, once } from '../../model/checks.ts';
import { fieldCheck } from './fields.ts';
import { checkApiVersions, misspeltKinds } from './kinds.ts';
import { checkNames } from './names.ts';
import { checkSecrets } from './secrets.ts';

export const manifestChecks: readonly Check[] = [
  ...[misspeltKinds, checkApiVersions, checkNames].map(once),
  fieldCheck,
  once(checkSecrets),
];
