apiVersion: eventing.knative.dev/v1
kind: Broker
metadata: { name: orders, namespace: shop }
status:
  conditions:
    - { type: Ready, status: "False", reason: ChannelTemplateFailed, message: No channel is configured }
