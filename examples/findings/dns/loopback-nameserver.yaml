# Run: signalbox check examples/findings/dns/base.yaml -f examples/findings/dns/loopback-nameserver.yaml --resolv-conf examples/findings/dns/loopback.conf
# The node's file says "nameserver 127.0.0.53".
apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsPolicy: Default
  containers: [{ name: web, image: "web:1.0" }]
