# Sets each kind of value that the chart has.
image: {repository: "registry.example.com:5000/lanekeeper", tag: v2, pullPolicy: Always}
imagePullSecrets: [{name: registry}]
manager:
  replicas: 2
  sealDeadline: 1h30m
  laneRetention: 720h
  resources: {limits: {memory: 3Gi}}
  podAnnotations: {example.com/team: platform}
  podLabels: {team: platform, app.kubernetes.io/component: other}
  nodeSelector: {pool: system}
  tolerations: [{key: system, operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: spot, operator: DoesNotExist}]}]
  topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
  priorityClassName: high
  hostAliases: [{ip: 10.20.0.1, hostnames: [git.corp.example.com]}]
gateway:
  artifactRetention: 2160h
  recordRetention: 8760h
  memoryRetention: 4320h
  sweepInterval: 2h
  sweepGrace: 12h
  resources: {requests: {cpu: 1}}
  nodeSelector: {pool: storage}
store: {size: 200Gi, storageClassName: fast}
network:
  ca: |
    -----BEGIN CERTIFICATE-----
  proxy: http://proxy.corp.example.com:3128
  noProxy: [.corp.example.com, 10.0.0.0/8]
  allowedNetworks: [10.20.0.0/16]
monitoring: {enabled: true, labels: {release: prometheus}}
dashboard:
  enabled: true
  hosts: [lanes.example.com, wall.example.com]
  workspace: shop
  details: true
  resources: {requests: {cpu: 1}}
  nodeSelector: {pool: web}
