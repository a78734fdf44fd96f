apiVersion: apps/v1
kind: DaemonSet
metadata: { name: frr-k8s-daemon, namespace: frr-k8s-system }
spec:
  selector: { matchLabels: { app.kubernetes.io/component: frr-k8s } }
  template:
    metadata: { labels: { app.kubernetes.io/component: frr-k8s } }
    spec:
      containers:
        - { name: controller, image: "controller:1.0", args: [--always-block=172.31.0.0] }
