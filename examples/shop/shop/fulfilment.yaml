# An OAM application that no runtime has acted on yet, so its workload and its trait are predicted.
apiVersion: core.oam.dev/v1alpha2
kind: ApplicationConfiguration
metadata:
  name: fulfilment
  namespace: shop
spec:
  components:
    - componentName: packer
      parameterValues:
        - name: image
          value: registry.example.com/shop/packer:0.9.4
      traits:
        - trait:
            apiVersion: core.oam.dev/v1alpha2
            kind: ManualScalerTrait
            metadata:
              name: packer-scale
            spec:
              replicaCount: 2
---
apiVersion: core.oam.dev/v1alpha2
kind: Component
metadata:
  name: packer
  namespace: shop
spec:
  parameters:
    - name: image
      required: true
      fieldPaths:
        - spec.template.spec.containers[0].image
  workload:
    apiVersion: apps/v1
    kind: Deployment
    spec:
      selector:
        matchLabels:
          app: packer
      template:
        metadata:
          labels:
            app: packer
            tier: backend
        spec:
          containers:
            - name: packer
              ports:
                - name: http
                  containerPort: 8080
---
apiVersion: core.oam.dev/v1alpha2
kind: TraitDefinition
metadata:
  name: manualscalertraits.core.oam.dev
spec:
  workloadRefPath: spec.workloadRef
  definitionRef:
    name: manualscalertraits.core.oam.dev
