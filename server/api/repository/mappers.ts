import type { Outcome, RepositoryComparison } from '../../answers/repository/comparison.ts';
import type { ServedRepository } from '../../stores/repository/repository-stores.ts';

export type RepositoryMapper = ServedRepository;
export type RepositoryComparisonMapper = RepositoryComparison;
export type EnvironmentOutcomeMapper = Outcome;
