// The pages' own queries, so that what is measured is what a user waits for.
import { type DocumentNode, print } from 'graphql';
import * as documents from '../../client/generated/graphql.ts';
import type { Client } from './client.ts';
import { apiOf, routeOf, urlOf } from './routes.ts';
import type { App } from './workloads.ts';

export type Question = (client: Client, round: number) => Promise<unknown>;

const FIRST_PAGE = { view: {}, first: 50 };
const HOSTS_PER_PAGE = 15;
const RULES_PER_HOST = 12;
const SOURCES_PER_HOST = 6;

function asking(document: DocumentNode, variablesOf: (round: number) => object): Question {
  const query = print(document);
  return (client, round) => client.graphql(query, variablesOf(round));
}

export function questionsAbout(apps: readonly App[]) {
  // A stride that shares no factor with the count, so that rounds visit every API and few apps twice.
  const appOf = (round: number, among = apps) => among[(round * 7) % among.length];
  const [crowded, alone] = [true, false].map((isCrowded) =>
    apps.filter((app) => (apiOf(app) === 'crowded') === isCrowded),
  );
  const planAmong = (among: App[]) =>
    asking(documents.ReviewDocument, (round) => {
      const app = appOf(round, among);
      return { view: { manifests: JSON.stringify(routeOf(app, `/${app.name}/v${round}/`)) } };
    });

  const labelsOf = (round: number) => ({ selector: `app=${appOf(round).name}`, namespace: appOf(round).namespace });
  const selectedPods = asking(documents.VertexListDocument, (round) => ({
    ...FIRST_PAGE,
    first: 25,
    category: 'PODS',
    anyKind: labelsOf(round),
    filter: labelsOf(round),
  }));

  const warm: Record<string, Question> = {
    'Label query: the pods': selectedPods,
    'Label query: counts and near misses': asking(documents.SelectorAnswerDocument, (round) => ({
      view: {},
      ...labelsOf(round),
    })),
    Trace: asking(documents.TraceDocument, (round) => ({ view: {}, request: { url: urlOf(appOf(round)) } })),
    Overview: asking(documents.OverviewDocument, () => ({ view: {} })),
    'First page of findings': asking(documents.FindingsDocument, () => ({
      ...FIRST_PAGE,
      first: 25,
      filter: { folded: true },
    })),
    'First page of hosts': asking(documents.RoutesDocument, () => ({
      ...FIRST_PAGE,
      first: HOSTS_PER_PAGE,
      filter: {},
      rules: RULES_PER_HOST,
      sources: SOURCES_PER_HOST,
    })),
    'First page of workloads': asking(documents.VertexListDocument, () => ({
      ...FIRST_PAGE,
      first: 25,
      category: 'WORKLOADS',
      anyKind: {},
      filter: {},
    })),
    'First page of pods': asking(documents.VertexListDocument, () => ({
      ...FIRST_PAGE,
      first: 25,
      category: 'PODS',
      anyKind: {},
      filter: {},
    })),
    'First page of pod DNS': asking(documents.DnsPodsDocument, () => FIRST_PAGE),
  };
  const scaling: Record<string, Question> = {
    Trace: warm.Trace,
    'One-route plan': planAmong(alone),
    'One-route plan on the crowded host': planAmong(crowded),
    'Designer preview': asking(documents.DesignPreviewDocument, (round) => {
      const { name, namespace } = apps[0];
      const design = { apiVersion: 'signalbox.dev/v1alpha1', kind: 'RouteDesign', namespace, name: 'typed' };
      const rules = [
        { path: { prefix: `/v${round}` }, to: [{ service: name, port: 80 }] },
        { to: [{ service: name, port: 80 }] },
      ];
      const { apiVersion, kind, ...metadata } = design;
      const manifests = JSON.stringify({
        apiVersion,
        kind,
        metadata,
        spec: { target: 'knative', hosts: ['typed.example.com'], rules },
      });
      return { view: { manifests }, design };
    }),
  };
  return { warm, scaling };
}
