import type { KindId } from '../../../common/object.ts';
import type { Feature } from '../../model/feature.ts';
import { kindsOf, WRITE_STAGES, type WriteStage } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { DEPLOYING_KINDS } from '../../model/snapshot/presence.ts';
import { OCI_REPOSITORY } from '../../model/snapshot/releases.ts';
import { SECRET_KINDS } from '../../model/snapshot/secret-presence.ts';
import { knativeFeature } from '../knative/feature.ts';
import { AUTHORIZATION_KINDS } from '../mesh/authorization/binding.ts';
import { workloadsFeature } from '../workloads/feature.ts';
import { KINDS, ROUTE_APIS, WHOLE_PROXIES } from './apis/index.ts';
import { CHART_CONFIG } from './apis/traefik/names.ts';
import { routeCatalogue } from './catalogue.ts';
import { nginxCatalogue } from './checks/nginx/catalogue.ts';
import { nginxChecks } from './checks/nginx/index.ts';
import { routeChecks } from './checks.ts';
import { requestsEffect } from './compare/effect.ts';
import { FOREIGN_ROUTE_KINDS, POLICY_KINDS } from './foreign-kinds.ts';
import { HOST_KINDS, ROUTE_KINDS } from './lookup/route-objects.ts';
import { GLOO_UPSTREAM } from './other-servers/foreign-backends.ts';

const supportingKindsAt = (stage: WriteStage): KindId[] =>
  ROUTE_APIS.flatMap(({ writeStages }) => writeStages?.[stage] ?? []);

const hasNoStage = (kind: KindId): boolean =>
  [knativeFeature, ...ROUTE_APIS].every(({ writeStages = {} }) => !Object.values(writeStages).flat().includes(kind));

export const routesFeature: Feature = {
  name: 'routes',
  analyses: [...ROUTE_KINDS, ...ROUTE_APIS.flatMap(({ analyses = [] }) => analyses)],
  reads: [
    ...[workloadsFeature, knativeFeature, ...ROUTE_APIS].flatMap(kindsOf),
    ...HOST_KINDS,
    ...FOREIGN_ROUTE_KINDS,
    ...POLICY_KINDS,
    ...AUTHORIZATION_KINDS,
  ],
  readsInFiles: [
    CHART_CONFIG,
    GLOO_UPSTREAM,
    OCI_REPOSITORY,
    ...DEPLOYING_KINDS,
    ...SECRET_KINDS.filter((kind) => kind !== Kind.Secret),
  ],
  writeStages: {
    ...Object.fromEntries(WRITE_STAGES.map((stage) => [stage, supportingKindsAt(stage)])),
    ROUTES: HOST_KINDS.filter(hasNoStage),
  },
  claims: [...KINDS, ...ROUTE_APIS, ...WHOLE_PROXIES].flatMap(({ claims = [] }) => claims),
  catalogue: Object.assign({}, routeCatalogue, nginxCatalogue, ...ROUTE_APIS.map(({ catalogue }) => catalogue)),
  checks: [...routeChecks, nginxChecks, ...ROUTE_APIS.flatMap(({ checks = [] }) => checks)],
  effects: [requestsEffect],
};
