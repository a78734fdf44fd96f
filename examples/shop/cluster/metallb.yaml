# The speaker, cut down to what Signalbox reads: its back end, and where it writes.
apiVersion: v1
kind: Namespace
metadata:
  name: metallb-system
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: speaker
  namespace: metallb-system
spec:
  selector:
    matchLabels:
      app: metallb
      component: speaker
  template:
    metadata:
      labels:
        app: metallb
        component: speaker
    spec:
      hostNetwork: true
      containers:
        - name: speaker
          image: quay.io/metallb/speaker:v0.16.1
          env:
            - name: METALLB_BGP_TYPE
              value: frr-k8s
            - name: FRRK8S_NAMESPACE
              value: frr-k8s-system
