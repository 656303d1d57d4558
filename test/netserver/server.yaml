# hack/net-server.sh fills in the image and creates the Secret. The addresses are
# fixed, because the local cluster has no DNS.
apiVersion: v1
kind: Service
metadata: {name: site, namespace: test-servers}
spec:
  clusterIP: 10.90.0.12
  selector: {app: net-server}
  ports:
    - {name: http, port: 80, targetPort: 8080}
    - {name: https, port: 443, targetPort: 8443}
---
apiVersion: v1
kind: Service
metadata: {name: proxy, namespace: test-servers}
spec:
  clusterIP: 10.90.0.13
  selector: {app: net-server}
  ports:
    - {name: proxy, port: 3128}
---
# The same site, at an address that the installation does not allow.
apiVersion: v1
kind: Service
metadata: {name: closed-site, namespace: test-servers}
spec:
  clusterIP: 10.90.0.14
  selector: {app: net-server}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: net-server, namespace: test-servers}
spec:
  selector:
    matchLabels: {app: net-server}
  template:
    metadata:
      labels: {app: net-server}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: net-server
          image: "@IMAGE@"
          startupProbe:
            httpGet: {scheme: HTTPS, port: 8443, path: /}
            periodSeconds: 1
            failureThreshold: 60
          volumeMounts:
            - {name: secrets, mountPath: /etc/netserver, readOnly: true}
      volumes:
        - {name: secrets, secret: {secretName: net-server}}
