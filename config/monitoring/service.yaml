apiVersion: v1
kind: Service
metadata:
  name: lanekeeper-metrics
  namespace: lanekeeper-system
  labels:
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None # each replica counts for itself, so each is scraped
  selector:
    app.kubernetes.io/name: lanekeeper
    app.kubernetes.io/component: manager
  ports:
    - {name: metrics, port: 8080, targetPort: metrics}
