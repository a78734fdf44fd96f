# Asks each warehouse for its stock, by short names.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: stock-sync
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: stock-sync
  template:
    metadata:
      labels:
        app: stock-sync
    spec:
      dnsConfig:
        # Deliberate mistake: the API server accepts these 31, but the cluster adds 3 and the kubelet keeps only 32.
        searches:
          - amsterdam.depots.example.com
          - athens.depots.example.com
          - berlin.depots.example.com
          - bern.depots.example.com
          - bratislava.depots.example.com
          - brussels.depots.example.com
          - bucharest.depots.example.com
          - budapest.depots.example.com
          - copenhagen.depots.example.com
          - dublin.depots.example.com
          - hamburg.depots.example.com
          - helsinki.depots.example.com
          - krakow.depots.example.com
          - lisbon.depots.example.com
          - ljubljana.depots.example.com
          - london.depots.example.com
          - lyon.depots.example.com
          - madrid.depots.example.com
          - milan.depots.example.com
          - munich.depots.example.com
          - oslo.depots.example.com
          - paris.depots.example.com
          - porto.depots.example.com
          - prague.depots.example.com
          - riga.depots.example.com
          - rome.depots.example.com
          - sofia.depots.example.com
          - stockholm.depots.example.com
          - tallinn.depots.example.com
          - vienna.depots.example.com
          - zagreb.depots.example.com
      containers:
        - name: stock-sync
          image: registry.example.com/shop/stock-sync:0.9.2
