# hack/model-server.sh fills in the image.
apiVersion: v1
kind: Namespace
metadata: {name: test-servers}
---
apiVersion: v1
kind: Service
metadata: {name: model-server, namespace: test-servers}
spec:
  # Fixed, because the local cluster has no DNS.
  clusterIP: 10.90.0.11
  selector: {app: model-server}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model-server, namespace: test-servers}
spec:
  # Two pods would each have their own scripts.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: model-server}
  template:
    metadata:
      labels: {app: model-server}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: model-server
          image: "@IMAGE@"
          args: ["-address=:8080"]
          startupProbe:
            tcpSocket: {port: 8080}
            periodSeconds: 1
            failureThreshold: 60
