# Each night, a lane in every repository of the workspace, except where the last one has not ended.
# Replace LANEKEEPER_IMAGE with the operator's image, which has the plugin, and apply this in the workspace.
apiVersion: v1
kind: ServiceAccount
metadata: {name: nightly}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: nightly}
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes]
    verbs: [get, list, create]
  - apiGroups: [lanekeeper.dev]
    resources: [backpressurecontracts]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: nightly}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: nightly}
subjects:
  - {kind: ServiceAccount, name: nightly}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly-docs}
spec:
  schedule: "17 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: 600
      template:
        spec:
          serviceAccountName: nightly
          restartPolicy: Never
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: run
              image: LANEKEEPER_IMAGE
              command: [kubectl-lane, run]
              args:
                - Correct whatever the README says that is no longer true. If it is all true, change nothing.
                - --if-unchanged=Succeed
                - --all-repositories
                - --label=task=nightly-docs
                - --unless-open
                # Each night has its own Job, and so its own lanes. A pod that is retried makes no second one.
                - --name=$(JOB)
              env:
                - name: JOB
                  valueFrom:
                    fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/job-name']"}
              resources:
                requests: {cpu: 10m, memory: 64Mi}
                limits: {memory: 256Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
