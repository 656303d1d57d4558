# With no repositories, a contract applies to every lane in its workspace. In
# lanekeeper-system it applies to every lane in the cluster.
apiVersion: lanekeeper.dev/v1alpha1
kind: BackpressureContract
metadata:
  name: baseline
spec:
  policy:
    forbid:
      - name: pipelines
        paths: [".github/workflows/**", ".gitlab-ci.yml"]
        reason: A pipeline runs with the repository's secrets as soon as a branch is pushed.
