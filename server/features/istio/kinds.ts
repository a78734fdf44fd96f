export const REQUEST_AUTHENTICATION = 'RequestAuthentication.security.istio.io';
export const WORKLOAD_ENTRY = 'WorkloadEntry.networking.istio.io';
