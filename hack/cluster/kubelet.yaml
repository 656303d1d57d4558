apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix://@STATE@/containerd.sock
cgroupDriver: cgroupfs
authentication:
  x509: {clientCAFile: "@STATE@/pki/ca.crt"}
tlsCertFile: "@STATE@/pki/node.crt"
tlsPrivateKeyFile: "@STATE@/pki/node.key"
resolvConf: ""
volumePluginDir: /run/flex-volumes

# The node is a guest on a developer's machine: it tolerates what it may not set, and a full disk.
featureGates: {KubeletInUserNamespace: true}
failSwapOn: false
oomScoreAdj: 0
evictionHard: {nodefs.available: 200Mi, imagefs.available: 200Mi}
# There is no registry to pull a collected image from again.
imageGCHighThresholdPercent: 100

# A changed Secret reaches its volumes within this time; the default is a minute.
syncFrequency: 5s
kubeAPIQPS: 200
kubeAPIBurst: 400
