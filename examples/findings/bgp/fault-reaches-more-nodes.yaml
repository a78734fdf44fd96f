# Run: signalbox check examples/findings/bgp/base.yaml examples/findings/bgp/asn-or-dynamic-asn.yaml -f examples/findings/bgp/fault-reaches-more-nodes.yaml
# The faulty configuration "office" selects every node, so it fails this new one too.
apiVersion: v1
kind: Node
metadata:
  name: node-a2
  labels: { rack: a }
