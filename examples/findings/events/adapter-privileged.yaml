apiVersion: sources.knative.dev/v1
kind: ContainerSource
metadata: { name: node-log, namespace: shop }
spec:
  sink: { ref: { apiVersion: v1, kind: Service, name: mailer } }
  template:
    spec:
      containers: [{ name: tail, image: "tail:1.0", securityContext: { privileged: true } }]
