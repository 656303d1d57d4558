# A workspace is a namespace. Lanekeeper's pods pass the strictest Pod Security level.
apiVersion: v1
kind: Namespace
metadata:
  name: demo
  labels:
    pod-security.kubernetes.io/enforce: restricted
