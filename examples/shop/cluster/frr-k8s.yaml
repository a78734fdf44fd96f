# The daemon, cut down to what Signalbox reads: its namespace and its flags.
apiVersion: v1
kind: Namespace
metadata:
  name: frr-k8s-system
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: frr-k8s-daemon
  namespace: frr-k8s-system
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: frr-k8s
  template:
    metadata:
      labels:
        app.kubernetes.io/component: frr-k8s
    spec:
      hostNetwork: true
      containers:
        - name: controller
          image: quay.io/metallb/frr-k8s:v0.0.25
          args:
            - --namespace=$(NAMESPACE)
            - --log-level=info
            - --always-block=10.96.0.0/12,10.244.0.0/16
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
