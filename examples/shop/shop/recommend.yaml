apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: recommend
  namespace: shop
  annotations:
    # DELIBERATE MISTAKE: this works only as a label, so the Service is public.
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    spec:
      containers:
        - image: registry.example.com/shop/recommend:0.9.2
