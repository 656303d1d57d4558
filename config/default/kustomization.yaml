# The whole installation: kubectl apply --server-side -k config/default
# To use your own image, override the image named lanekeeper in an overlay.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - ../crd
  - ../rbac
  - ../roles
  - ../manager
  - ../gateway
  - ../webhook
labels:
  - pairs:
      app.kubernetes.io/name: lanekeeper
