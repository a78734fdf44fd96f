export const OamLabel = {
  application: 'app.oam.dev/name',
  applicationNamespace: 'app.oam.dev/namespace',
  applicationRevision: 'app.oam.dev/appRevision',
  component: 'app.oam.dev/component',
  revision: 'app.oam.dev/revision',
  resourceType: 'app.oam.dev/resourceType',
  workloadType: 'workload.oam.dev/type',
  traitType: 'trait.oam.dev/type',
  /** Proposed and never implemented by a runtime, so only a hint for grouping pods. */
  uniquePod: 'definition.oam.dev/unique-pod',
} as const;
