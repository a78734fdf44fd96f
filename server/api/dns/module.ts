import { z } from 'zod';
import * as json from '../../answers/dns/json.ts';
import { withoutNulls } from '../../changes/input.ts';
import type { ViewInput } from '../../changes/view.ts';
import { auditDns } from '../../features/dns/audit.ts';
import { lookUp } from '../../features/dns/lookup.ts';
import { findDnsSpec } from '../../features/dns/owners.ts';
import { type PodDns, podDnsOf } from '../../features/dns/pod-dns.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';
import { dnsResolvers } from './resolvers.ts';

const kubeletBody = z.object({
  kubelet: z
    .strictObject({
      clusterDNS: z.array(z.string()).nullish(),
      clusterDomain: z.string().nullish(),
      resolvConf: z.string().nullish().describe('The node’s file, as text.'),
    })
    .nullish()
    .describe('What is left out is discovered or assumed; the answer says which.'),
  limits: json.limitsJson.nullish().describe('By default by the kubelet’s version, or else EXPANDED.'),
});

const podBody = z.object({
  namespace: z.string().nullish(),
  name: z.string(),
  kind: z.string().nullish().describe('Pod by default; or any kind with a pod template, such as Deployment.'),
});

const routes = [
  viewRoute({
    path: '/dns/pod',
    summary: 'The resolv.conf that the kubelet hands the runtime for a pod or pod template.',
    body: { pod: podBody, ...kubeletBody.shape },
    response: json.podDnsJson,
    settings: settingsOf,
    answer: ({ snapshot }, { pod }) => json.presentPodDns(snapshot, findPodDns(snapshot, pod)),
  }),
  viewRoute({
    path: '/dns/lookup',
    summary: 'The queries that glibc and musl send for a name from a pod, and which is answered.',
    body: { pod: podBody, name: z.string(), ...kubeletBody.shape },
    response: json.lookupsJson,
    settings: settingsOf,
    answer: ({ snapshot }, { pod, name }) => {
      const dns = findPodDns(snapshot, pod);
      return json.presentLookups(lookUp(snapshot, dns, name), dns.inputs);
    },
  }),
  viewRoute({
    path: '/dns/audit',
    summary: 'What depends on the expanded search limits, and which nodes cannot serve them.',
    body: kubeletBody.shape,
    response: json.auditJson,
    settings: settingsOf,
    answer: ({ snapshot }) => json.presentAudit(auditDns(snapshot)),
  }),
];

export const dnsModule: ApiModule = { resolvers: dnsResolvers, routes };

function settingsOf({ kubelet, limits }: z.infer<typeof kubeletBody>): ViewInput['settings'] {
  return withoutNulls({ ...kubelet, dnsLimits: limits });
}

function findPodDns(snapshot: Snapshot, { kind, namespace, name }: z.infer<typeof podBody>): PodDns {
  return podDnsOf(snapshot, findDnsSpec(snapshot, { kind: kind || 'Pod', namespace: namespace || 'default', name }));
}
