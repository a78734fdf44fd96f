apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata: { name: pods, namespace: shop }
spec:
  serviceAccountName: watcher
  resources: [{ apiVersion: v1, kind: Pod }]
  sink: { ref: { apiVersion: v1, kind: Service, name: mailer } }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: watcher }
subjects: [{ kind: ServiceAccount, name: watcher, namespace: shop }]
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin }
