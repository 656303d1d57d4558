apiVersion: v1
kind: Service
metadata:
  name: lanekeeper-webhook
  namespace: lanekeeper-system
spec:
  selector:
    app.kubernetes.io/name: lanekeeper
    app.kubernetes.io/component: manager
  ports:
    - {name: https, port: 443, targetPort: 9443}
