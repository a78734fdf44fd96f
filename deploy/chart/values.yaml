image:
  # Build it from deploy/Dockerfile, and push it to a registry of yours.
  repository: signalbox
  # By default, the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 2

# Where browsers reach Signalbox, such as https://signalbox.example.com. Single sign-on needs it, and with https the
# session cookie is sent only over TLS.
publicUrl: ""

# Turns every write off, and takes away the right to write the history.
readOnly: false

# A Secret whose key `sessionKey` holds 32 or more random characters. If none is named, the chart makes one. Name one
# where manifests are rendered without a cluster, as by Argo CD, or each rendering logs everybody out.
sessionKeySecret: ""

# Infrastructure that every login may see, so that a user with one namespace can trace. For example:
#   - Gateway.networking.istio.io/istio-system/public
#   - ConfigMap/knative-serving/*
#   - GatewayClass.gateway.networking.k8s.io/*
share: []

oidc:
  # Single sign-on is offered if this is set. Register PUBLIC_URL/auth/callback with the provider.
  issuer: ""
  clientId: ""
  # A Secret with the key `clientSecret`. None for a public client.
  clientSecretSecret: ""
  # A ConfigMap with the PEM certificates of a private CA that the provider's is signed by, and their key in it.
  caConfigMap: ""
  caKey: ca.crt
  scopes: openid email profile offline_access
  userClaim: email
  groupsClaim: groups
  prefix: "oidc:"

impersonation:
  # Lets single sign-on users write, as themselves. Without it they can only read.
  enabled: false
  # The names that may be impersonated, prefix included. An empty list allows any, and whoever then takes over the
  # pod can become cluster-admin.
  users: []
  groups: []

bgp:
  # frr-k8s's namespace, if Signalbox may read the Secrets there to compare BGP passwords.
  secretsNamespace: ""

rbac:
  # More kinds to read, such as third-party event sources and workloads:
  #   - {apiGroups: [example.com], resources: [ticksources]}
  extraReads: []

metrics:
  # On a port of their own, which the Service does not expose. They need no login.
  enabled: true

extraArgs: []
extraEnv: []

resources:
  requests: { cpu: 200m, memory: 512Mi }
  limits: { memory: 2Gi }

nodeSelector: {}
tolerations: []
