# Run: signalbox check examples/findings/gitops
# The repository has the folder apps/web, but no apps/cart.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: shop, namespace: argocd }
spec:
  project: default
  sources:
    - { repoURL: "https://git.example.com/platform.git", path: apps/web }
    - { repoURL: "https://git.example.com/platform.git", path: apps/cart }
  destination: { server: "https://kubernetes.default.svc", namespace: shop }
