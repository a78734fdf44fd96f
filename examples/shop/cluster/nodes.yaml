# Two racks of two nodes. BGP configurations select them by the rack label.
apiVersion: v1
kind: Node
metadata:
  name: node-a1
  labels:
    kubernetes.io/hostname: node-a1
    kubernetes.io/os: linux
    topology.kubernetes.io/zone: zone-a
    rack: a
spec:
  podCIDR: 10.244.1.0/24
  podCIDRs: [10.244.1.0/24]
status:
  addresses:
    - { type: InternalIP, address: 10.0.1.11 }
    - { type: Hostname, address: node-a1 }
  conditions:
    - { type: Ready, status: "True", reason: KubeletReady }
  nodeInfo:
    architecture: amd64
    operatingSystem: linux
    osImage: Debian GNU/Linux 12 (bookworm)
    kernelVersion: 6.1.0-40-amd64
    containerRuntimeVersion: containerd://2.1.4
    kubeletVersion: v1.34.3
---
apiVersion: v1
kind: Node
metadata:
  name: node-a2
  labels:
    kubernetes.io/hostname: node-a2
    kubernetes.io/os: linux
    topology.kubernetes.io/zone: zone-a
    rack: a
spec:
  podCIDR: 10.244.2.0/24
  podCIDRs: [10.244.2.0/24]
status:
  addresses:
    - { type: InternalIP, address: 10.0.1.12 }
    - { type: Hostname, address: node-a2 }
  conditions:
    - { type: Ready, status: "True", reason: KubeletReady }
  nodeInfo:
    architecture: amd64
    operatingSystem: linux
    osImage: Debian GNU/Linux 12 (bookworm)
    kernelVersion: 6.1.0-40-amd64
    containerRuntimeVersion: containerd://2.1.4
    kubeletVersion: v1.34.3
---
apiVersion: v1
kind: Node
metadata:
  name: node-b1
  labels:
    kubernetes.io/hostname: node-b1
    kubernetes.io/os: linux
    topology.kubernetes.io/zone: zone-b
    rack: b
spec:
  podCIDR: 10.244.3.0/24
  podCIDRs: [10.244.3.0/24]
status:
  addresses:
    - { type: InternalIP, address: 10.0.2.11 }
    - { type: Hostname, address: node-b1 }
  conditions:
    - { type: Ready, status: "True", reason: KubeletReady }
  nodeInfo:
    architecture: amd64
    operatingSystem: linux
    osImage: Debian GNU/Linux 12 (bookworm)
    kernelVersion: 6.1.0-40-amd64
    containerRuntimeVersion: containerd://2.1.4
    kubeletVersion: v1.34.3
---
apiVersion: v1
kind: Node
metadata:
  name: node-b2
  labels:
    kubernetes.io/hostname: node-b2
    kubernetes.io/os: linux
    topology.kubernetes.io/zone: zone-b
    rack: b
spec:
  podCIDR: 10.244.4.0/24
  podCIDRs: [10.244.4.0/24]
status:
  addresses:
    - { type: InternalIP, address: 10.0.2.12 }
    - { type: Hostname, address: node-b2 }
  conditions:
    - { type: Ready, status: "True", reason: KubeletReady }
  nodeInfo:
    architecture: amd64
    operatingSystem: linux
    osImage: Debian GNU/Linux 12 (bookworm)
    kernelVersion: 6.1.0-40-amd64
    containerRuntimeVersion: containerd://2.1.4
    kubeletVersion: v1.34.3
