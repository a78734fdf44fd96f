apiVersion: core.oam.dev/v1alpha2
kind: TraitDefinition
metadata: { name: manualscalertraits.core.oam.dev }
spec:
  workloadRefPath: spec.workloadRef
  definitionRef: { name: manualscalertraits.core.oam.dev }
---
apiVersion: core.oam.dev/v1alpha2
kind: ManualScalerTrait
metadata: { name: packer, namespace: shop }
spec:
  replicaCount: 2
  workloadRef: { apiVersion: apps/v1, kind: Deployment, name: packer }
