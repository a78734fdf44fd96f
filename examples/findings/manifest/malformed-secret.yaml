apiVersion: v1
kind: Secret
metadata: { name: database, namespace: shop }
stringData: { pin: 123456 }
