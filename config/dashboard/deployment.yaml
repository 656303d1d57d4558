apiVersion: apps/v1
kind: Deployment
metadata:
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
  labels:
    app.kubernetes.io/component: dashboard
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: lanekeeper
      app.kubernetes.io/component: dashboard
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lanekeeper
        app.kubernetes.io/component: dashboard
    spec:
      serviceAccountName: lanekeeper-dashboard
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: dashboard
          image: lanekeeper
          imagePullPolicy: IfNotPresent
          # Add --host=NAME for an Ingress, --workspace=NAMESPACE or --details.
          args: [dashboard, "--address=:8080"]
          ports:
            - {name: http, containerPort: 8080}
          resources:
            requests: {cpu: 10m, memory: 64Mi}
            limits: {cpu: "1", memory: 512Mi}
          terminationMessagePolicy: FallbackToLogsOnError
          # It stays ready while the API server is down, to say so.
          readinessProbe:
            tcpSocket: {port: http}
            periodSeconds: 2
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
