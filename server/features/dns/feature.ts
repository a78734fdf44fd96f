import { type Feature, kindsOf } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { ALL_POLICY_KINDS } from '../network-policy/policies.ts';
import { POD_SPECS } from '../workloads/claims.ts';
import { workloadsFeature } from '../workloads/feature.ts';
import { dnsCatalogue } from './catalogue.ts';
import { dnsChecks } from './checks.ts';
import { dnsEffect } from './effect.ts';

export const dnsFeature: Feature = {
  name: 'dns',
  reads: [...kindsOf(workloadsFeature), Kind.ContainerSource, ...ALL_POLICY_KINDS],
  claims: POD_SPECS.map(([kinds, at]) => ({
    kinds,
    analysed: [`${at}.dnsPolicy|dnsConfig`],
  })),
  catalogue: dnsCatalogue,
  checks: dnsChecks,
  effects: [dnsEffect],
};
