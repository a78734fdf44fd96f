import type { Feature } from '../../model/feature.ts';
import { kindsOf } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { workloadsFeature } from '../workloads/feature.ts';
import { dnsCatalogue } from './catalogue.ts';
import { dnsChecks } from './checks.ts';
import { dnsClaims } from './claims.ts';
import { dnsEffect } from './effect.ts';

export const dnsFeature: Feature = {
  name: 'dns',
  reads: [...kindsOf(workloadsFeature), Kind.ContainerSource],
  claims: dnsClaims,
  catalogue: dnsCatalogue,
  checks: dnsChecks,
  effects: [dnsEffect],
};
