apiVersion: v1
kind: Pod
metadata: { name: debug, namespace: shop }
spec: { containers: [{ name: debug, image: "debug:1.0" }] }
status: { phase: Running, containerStatuses: [{ name: debug, ready: true }] }
