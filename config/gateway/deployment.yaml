apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: lanekeeper-store
  namespace: lanekeeper-system
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 10Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: lanekeeper-gateway
  namespace: lanekeeper-system
  labels:
    app.kubernetes.io/component: gateway
spec:
  replicas: 1
  # A second pod on another node could not attach the volume.
  strategy: {type: Recreate}
  selector:
    matchLabels:
      app.kubernetes.io/name: lanekeeper
      app.kubernetes.io/component: gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lanekeeper
        app.kubernetes.io/component: gateway
    spec:
      serviceAccountName: lanekeeper-gateway
      enableServiceLinks: false
      terminationGracePeriodSeconds: 10
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: gateway
          image: lanekeeper
          imagePullPolicy: IfNotPresent
          args: [gateway]
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
          ports:
            - {name: https, containerPort: 8443}
            - {name: canary, containerPort: 8444}
            - {name: probes, containerPort: 8081}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {cpu: "2", memory: 512Mi}
          terminationMessagePolicy: FallbackToLogsOnError
          startupProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 5
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: store, mountPath: /var/lib/lanekeeper}
      volumes:
        - name: store
          persistentVolumeClaim: {claimName: lanekeeper-store}
