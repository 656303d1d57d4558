- {op: replace, path: /spec/strategy, value: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}}
# An upload waits here until its digest has been checked.
- {op: replace, path: /spec/template/spec/volumes, value: [{name: uploads, emptyDir: {}}]}
- {op: replace, path: /spec/template/spec/containers/0/volumeMounts, value: [{name: uploads, mountPath: /tmp}]}
- {op: add, path: /spec/template/spec/containers/0/args/-, value: --store=$(STORE_URL)}
- {op: add, path: /spec/template/spec/containers/0/env/-, value: {name: AWS_EC2_METADATA_DISABLED, value: "true"}}
- {op: add, path: /spec/template/spec/containers/0/envFrom, value: [{secretRef: {name: lanekeeper-bucket}}]}
