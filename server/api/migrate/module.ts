import { refOf } from '../../../common/object.ts';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import { migrationJson, migrationQuestionJson, presentMigration, presentTask } from '../../answers/migrate/json.ts';
import { countsOf, migrationMarkdown, summaryOf } from '../../answers/migrate/report.ts';
import { pageOf } from '../../answers/paging.ts';
import { withoutNulls } from '../../changes/input.ts';
import { worstFirst } from '../../features/migrate/assess.ts';
import { type Compared, migrating } from '../../features/migrate/migrate.ts';
import { ingressClassesIn } from '../../features/migrate/nginx/hosts.ts';
import { gatewayClassesIn } from '../../features/migrate/targets.ts';
import { Pacer } from '../../model/pacer.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';
import type { MovedRequestMapper } from '../routes/mappers.ts';

const resolvers: Resolvers = {
  State: {
    migration: ({ snapshot }, question, { signal }) =>
      new Pacer(signal).run(migrating(snapshot, withoutNulls(question))),
    migrationChoices: ({ snapshot }) => ({
      gatewayClasses: gatewayClassesIn(snapshot),
      ingressClasses: ingressClassesIn(snapshot),
    }),
  },
  Migration: {
    implementation: ({ dialect }) => dialect.name,
    summary: summaryOf,
    counts: countsOf,
    manifests: ({ objects }) => toYamlDocuments(objects),
    markdown: migrationMarkdown,
    hosts: ({ hosts }, page) => pageOf(worstFirst(hosts), page),
  },
  MigratedHost: {
    ingresses: ({ ingresses }) => ingresses.map(refOf),
    objects: ({ objects }) => objects.map(refOf),
    routes: ({ routes }) => routes.map(refOf),
    requests: ({ compared }, page) => pageOf(movesOf(compared), page),
    plainRequests: ({ plain }, page) => plain && pageOf(movesOf(plain), page),
    tasks: ({ tasks }) => tasks.map(presentTask),
  },
};

function movesOf({ moves, ...comparison }: Compared): MovedRequestMapper[] {
  return moves.map((move) => ({ ...move, comparison }));
}

const routes = [
  viewRoute({
    path: '/migrate',
    summary:
      'The Gateway API objects that would replace ingress-nginx, and for each host whether its requests end the same.',
    body: migrationQuestionJson.shape,
    response: migrationJson,
    answer: async ({ snapshot }, body, { signal }) =>
      presentMigration(
        await new Pacer(signal).run(migrating(snapshot, withoutNulls(migrationQuestionJson.parse(body)))),
      ),
  }),
];

export const migrateModule: ApiModule = { resolvers, routes };
