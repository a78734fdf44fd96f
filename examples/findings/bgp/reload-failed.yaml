apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRNodeState
metadata: { name: node-a1 }
status:
  lastConversionResult: success
  lastReloadResult: "line 12: % Unknown command: bgp bestpth"
