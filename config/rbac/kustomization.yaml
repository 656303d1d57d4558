# What the manager may do. role.yaml is generated from the kubebuilder:rbac markers.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - role.yaml
  - bindings.yaml
