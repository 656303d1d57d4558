# The whole installation. install.yaml and the Helm chart are generated from it.
# To use your own image, override the image named lanekeeper in an overlay.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - keep.yaml
  - ../crd
  - ../rbac
  - ../roles
  - ../manager
  - ../gateway
  - ../webhook
labels:
  - pairs:
      app.kubernetes.io/name: lanekeeper
patches:
  # What outlives an uninstall. The webhook configurations do because they fail
  # closed: without them, anyone who may write a lane could forge its sign-offs.
  - target:
      kind: Namespace|CustomResourceDefinition|Secret|PersistentVolumeClaim|.*WebhookConfiguration|ValidatingAdmissionPolicy.*
    patch: |
      kind: ignored
      metadata:
        name: ignored
        labels: {lanekeeper.dev/keep: "true"}
