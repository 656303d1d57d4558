# Generated from config/ by make generate. Do not edit.
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-dashboard
rules:
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  verbs:
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-dashboard
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lanekeeper-dashboard
subjects:
- kind: ServiceAccount
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
spec:
  ports:
  - name: http
    port: 80
    targetPort: 8080
  selector:
    app.kubernetes.io/component: dashboard
    app.kubernetes.io/name: lanekeeper
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: dashboard
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: dashboard
      app.kubernetes.io/name: lanekeeper
  template:
    metadata:
      labels:
        app.kubernetes.io/component: dashboard
        app.kubernetes.io/name: lanekeeper
    spec:
      containers:
      - args:
        - dashboard
        - --address=:8080
        image: LANEKEEPER_IMAGE
        imagePullPolicy: IfNotPresent
        name: dashboard
        ports:
        - containerPort: 8080
          name: http
        readinessProbe:
          periodSeconds: 2
          tcpSocket:
            port: http
        resources:
          limits:
            cpu: "1"
            memory: 512Mi
          requests:
            cpu: 10m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
      enableServiceLinks: false
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: lanekeeper-dashboard
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
spec:
  ingress:
  - from:
    - namespaceSelector:
        matchLabels:
          lanekeeper.dev/dashboard-viewer: "true"
    ports:
    - port: 8080
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: dashboard
      app.kubernetes.io/name: lanekeeper
  policyTypes:
  - Ingress
