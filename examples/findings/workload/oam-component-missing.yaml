apiVersion: core.oam.dev/v1alpha2
kind: ApplicationConfiguration
metadata: { name: fulfilment, namespace: shop }
spec:
  components: [{ componentName: packer }]
