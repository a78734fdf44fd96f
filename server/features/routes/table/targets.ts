import { SERVICE_SUFFIX, type ServiceName, serviceHost, serviceNamedBy } from '../../../model/kube/hosts.ts';
import type { Target } from './types.ts';

export function hostOfTarget(target: Target): string {
  return target.type === 'host' ? target.host : serviceHost(target);
}

/** The Service that a backend names, in whichever cluster domain. */
export function serviceBehind(target: Target): ServiceName | undefined {
  if (target.type !== 'host') return target.type === 'service' ? target : undefined;
  return serviceNamedBy(target.host.replace(/\.svc\..*/, SERVICE_SUFFIX));
}

/** It stands for Services in any number of clusters, so neither it nor its pods need be in view. */
export function isServiceImport(target: Target): boolean {
  return target.type === 'other' && target.kind.startsWith('ServiceImport.');
}
