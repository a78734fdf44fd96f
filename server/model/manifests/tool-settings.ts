import { posix } from 'node:path';

/** Our own: what to leave out of a folder, in gitignore's syntax. */
export const IGNORE_FILE = '.signalboxignore';

/** Why a file that a pattern leaves out is passed over. */
export const EXCLUDED = 'Excluded.';

const STEMS = [
  // Continuous integration, releases and code review.
  'action|azure-pipelines|bitbucket-pipelines|buildspec|cloudbuild|codecov|codefresh|dependabot|renovate|lefthook',
  'goreleaser|release-please|artifacthub|catalog-info|crowdin|ct|cr|lintconf|chart_schema|trivy|sonar',
  // Builds and local development.
  'package|tsconfig|jsconfig|biome|deno|composer|pnpm|devbox|devcontainer|taskfile|buf|docker-compose|compose',
  // Documentation and schemas.
  'mkdocs|_config|openapi|swagger|asyncapi|values\\.schema',
];

const SETTINGS_NAME = new RegExp(`^(\\.(?!argocd-source)|(${STEMS.join('|')})([.-].*)?\\.(ya?ml|json)$)`, 'i');

/** By its name, a file that configures a tool which deploys nothing. */
export function isToolSettings(file: string): boolean {
  return SETTINGS_NAME.test(posix.basename(file));
}
