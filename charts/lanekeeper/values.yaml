# The manager, the gateway and the trusted containers of every lane run this image.
image:
  repository: ""
  # It may end in a digest, as in v1.2.3@sha256:...
  tag: ""
  pullPolicy: IfNotPresent

# Secrets in lanekeeper-system, as in [{name: registry}]. A lane's pods use
# their contract's sandbox.imagePullSecrets instead.
imagePullSecrets: []

manager:
  # Every replica serves the webhooks. One at a time runs the controllers.
  replicas: 1
  # How long a deleted lane is held for its audit record, if not 10m.
  sealDeadline: ""
  # How long a lane is kept after it has ended, as in 720h. Empty is for ever.
  laneRetention: ""
  # If set, this replaces both the default requests and the default limits.
  resources: {}
  podAnnotations: {}
  podLabels: {}
  # These go into the pod's spec as they are.
  nodeSelector: {}
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []
  priorityClassName: ""
  hostAliases: []

# As for the manager.
gateway:
  # How long audit records, the artifacts that they cite, and memories are kept, as
  # in 8760h. Empty is for ever. See docs/operations/storage.md.
  recordRetention: ""
  artifactRetention: ""
  memoryRetention: ""
  # How often the store is swept, if not 1h, and how long a blob must have been due, if not 6h.
  sweepInterval: ""
  sweepGrace: ""
  # More than one needs store.bucketSecret: see docs/operations/availability.md.
  replicas: 1
  resources: {}
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []
  priorityClassName: ""
  hostAliases: []

# The claim lanekeeper-store. Once it exists, its class is fixed and it can only grow.
store:
  size: 10Gi
  # Empty means the cluster's default.
  storageClassName: ""
  # A Secret in lanekeeper-system that names an S3 bucket to use instead of the claim.
  bucketSecret: ""

# The Secret lanekeeper-network, which docs/operations/network.md describes. To create it
# yourself, as for a proxy with a password, leave all of these empty.
network:
  # Certificate authorities in PEM: --set-file network.ca=company-ca.pem
  ca: ""
  proxy: ""
  noProxy: []
  allowedNetworks: []

# A ServiceMonitor, alert rules and a Grafana dashboard. They need the Prometheus Operator.
monitoring:
  enabled: false
  # For each of them, such as the label by which your Prometheus selects.
  labels: {}

# The read-only board for a wall display. It has no login: read docs/tasks/dashboard.md first.
dashboard:
  enabled: false
  # The names that viewers use, besides localhost.
  hosts: []
  # The one workspace to show. Empty means all.
  workspace: ""
  # Also show briefs, repositories and messages.
  details: false
  # As for the manager.
  resources: {}
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []
  priorityClassName: ""
  hostAliases: []
