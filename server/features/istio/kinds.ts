export const WORKLOAD_ENTRY = 'WorkloadEntry.networking.istio.io';
