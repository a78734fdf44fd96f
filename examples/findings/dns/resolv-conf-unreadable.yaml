# Run: signalbox check examples/findings/dns/base.yaml -f examples/findings/dns/resolv-conf-unreadable.yaml --resolv-conf examples/findings/dns/broken.conf
# The node's file has a line with only the word "nameserver".
apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  containers: [{ name: web, image: "web:1.0" }]
