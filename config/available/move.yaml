# Copies the volume to the bucket. It is no part of the overlay: see docs/operations/availability.md.
apiVersion: batch/v1
kind: Job
metadata:
  name: lanekeeper-move
  namespace: lanekeeper-system
spec:
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      # For a role that is bound to the account, in place of keys.
      serviceAccountName: lanekeeper-gateway
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: copy
          image: LANEKEEPER_IMAGE
          args: [copy-store, "file:///var/lib/lanekeeper", $(STORE_URL)]
          env:
            - {name: AWS_EC2_METADATA_DISABLED, value: "true"}
          envFrom:
            - secretRef: {name: lanekeeper-bucket}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: store, mountPath: /var/lib/lanekeeper}
            - {name: uploads, mountPath: /tmp}
      volumes:
        - name: store
          persistentVolumeClaim: {claimName: lanekeeper-store}
        - name: uploads
          emptyDir: {}
