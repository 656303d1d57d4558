apiVersion: v1
kind: Service
metadata:
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
spec:
  selector:
    app.kubernetes.io/name: lanekeeper
    app.kubernetes.io/component: dashboard
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
# With no login, who can reach it is who can read it: those who may port-forward,
# and pods in a namespace with this label, such as an ingress controller's.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: lanekeeper
      app.kubernetes.io/component: dashboard
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {lanekeeper.dev/dashboard-viewer: "true"}
      ports:
        - {protocol: TCP, port: 8080}
