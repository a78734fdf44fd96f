import { z } from 'zod';

/** What the user tells us about a cluster: by flag, on a page or in a request. */
export const settingsSchema = z
  .strictObject({
    knativeNamespace: z.string().nullish().describe("The namespace that holds Knative's ConfigMaps."),
    netIstioVersion: z.string().nullish().describe('The version of net-istio to predict for, such as 1.13.0.'),
    alwaysBlock: z.array(z.string()).nullish().describe("frr-k8s's --always-block ranges."),
    clusterDNS: z.array(z.string()).nullish().describe("The kubelet's clusterDNS."),
    clusterDomain: z.string().nullish().describe("The kubelet's clusterDomain."),
    resolvConf: z.string().nullish().describe("The text of the nodes' resolv.conf."),
    dnsLimits: z.enum(['EXPANDED', 'LEGACY']).nullish().describe('Which limits on DNS search paths apply.'),
    ignore: z.array(z.string()).nullish().describe('Codes of findings to silence, or area/*.'),
  })
  .meta({ id: 'Settings', description: 'Facts about the cluster that override what would be discovered or assumed.' });

type Given = z.infer<typeof settingsSchema>;

export type Settings = { readonly [Name in keyof Given]?: Readonly<NonNullable<Given[Name]>> } & {
  /** No user gives this. A migration presumes it of an ingress-nginx whose ConfigMap is not in view. */
  readonly nginxAllowsOtherNamespaces?: boolean;
};
