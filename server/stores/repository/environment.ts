import { UserError } from '../../../common/errors.ts';
import { byBytes, didYouMean, listed } from '../../../common/text.ts';
import { globMatcher } from '../rendering/files.ts';

export const ENVIRONMENT_TYPES = ['FLUX', 'ARGO_CD', 'KUSTOMIZATION', 'CHART', 'MANIFESTS'] as const;

/** What one cluster, or one part of it, gets from a repository. */
export interface Environment {
  readonly name: string;
  readonly type: (typeof ENVIRONMENT_TYPES)[number];
  /** The folder that rendering starts from. */
  readonly root: string;
  /** Argo CD's name for the cluster. */
  readonly destination?: string | undefined;
  /** The URLs by which its Applications name this repository. */
  readonly urls?: readonly string[];
  /** Of a chart: the paths of its further values. */
  readonly values?: readonly string[] | undefined;
  /** Of manifests: the folders below its root that it leaves out. */
  readonly without?: readonly string[];
  readonly variables?: Readonly<Record<string, string>>;
  /** Environments that have this in common are parts of one cluster. */
  readonly cluster?: string | undefined;
}

const LIKELY = [/\b(prod(uction)?|prd|live)\b/i, /\b(stag(e|ing)|stg|preprod|uat|qa)\b/i, /\bdev(elopment)?\b/i];
const UNLIKELY = /\b(bases?|tests|testdata|e2e|examples?|samples?|fixtures?|templates?|archived?|deprecated|docs?)\b/i;

/** Whole clusters before loose overlays, production first, and tests and examples last. */
export function likeliestFirst(environments: readonly Environment[]): Environment[] {
  const rankOf = ({ name, type }: Environment): number => {
    const stage = LIKELY.findIndex((pattern) => pattern.test(name));
    return (
      Number(UNLIKELY.test(name)) * 100 +
      Number(type !== 'FLUX' && type !== 'ARGO_CD') * 10 +
      (stage < 0 ? LIKELY.length : stage)
    );
  };
  return environments.toSorted((a, b) => rankOf(a) - rankOf(b) || byBytes(a.name, b.name));
}

/** Each pattern is a name, the end of some names, or a glob. With none, all are picked. */
export function pickEnvironments<Named extends { readonly name: string }>(
  all: readonly Named[],
  patterns: readonly string[] = [],
): Named[] {
  const names = all.map(({ name }) => name);
  const picked = patterns.flatMap((written) => {
    const pattern = written.replace(/^\.\/(?=.)|(?<=.)\/$/g, '');
    const matches = globMatcher(pattern, { crossesSlashes: true });
    const fits = (name: string): boolean =>
      matches(name) || name.endsWith(`/${pattern}`) || name.endsWith(`@${pattern}`);
    const found = names.includes(pattern) ? [pattern] : names.filter(fits);
    if (found.length > 0) return found;
    const hint = didYouMean(pattern, [...names, ...names.map((name) => name.replace(/.*[/@]/, ''))]);
    throw new UserError(
      'NOT_FOUND',
      `There is no environment "${written}".${hint} The repository has ${listed(names, 'and', 8)}.`,
    );
  });
  return all.filter(({ name }) => patterns.length === 0 || picked.includes(name));
}

export function pickOne(all: readonly Environment[], patterns?: readonly string[]): Environment {
  const picked = pickEnvironments(all, patterns);
  if (picked[0] && picked.length === 1) return picked[0];
  const names = listed(
    picked.map(({ name }) => name),
    'or',
    8,
  );
  throw new UserError('BAD_INPUT', `Name one environment with --env: ${names}. With --raw, the files are read flat.`);
}
