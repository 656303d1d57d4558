# The manager fills and renews these. They exist beforehand because RBAC can
# limit get and update to a name, but not create.
apiVersion: v1
kind: Secret
metadata:
  name: lanekeeper-webhook-tls
  namespace: lanekeeper-system
---
apiVersion: v1
kind: Secret
metadata:
  name: lanekeeper-gateway-tls
  namespace: lanekeeper-system
---
# Filled once and never renewed. Back it up: memory cannot be read without it.
apiVersion: v1
kind: Secret
metadata:
  name: lanekeeper-keys
  namespace: lanekeeper-system
