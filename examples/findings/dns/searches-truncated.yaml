# Run: signalbox check examples/findings/dns/base.yaml -f examples/findings/dns/searches-truncated.yaml --dns-limits LEGACY
apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    searches: [eu.example.com, us.example.com, asia.example.com, dev.example.com]
  containers: [{ name: web, image: "web:1.0" }]
