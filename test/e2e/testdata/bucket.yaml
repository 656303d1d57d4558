# SeaweedFS, whose first write creates a bucket. The address is fixed, because the local cluster has no DNS.
apiVersion: v1
kind: Service
metadata: {name: bucket, namespace: test-servers}
spec:
  clusterIP: 10.90.0.30
  selector: {app: bucket}
  ports:
    - {name: s3, port: 8333}
---
apiVersion: v1
kind: Pod
metadata:
  name: bucket
  namespace: test-servers
  labels: {app: bucket}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  containers:
    - name: weed
      image: local.test/bucket:1
      imagePullPolicy: Never
      args:
        - -logtostderr
        - server
        - -dir=/tmp
        - -ip=127.0.0.1
        - -ip.bind=127.0.0.1
        - -master.telemetry=false
        - -master.peers=none
        - -master.volumeSizeLimitMB=1024
        - -volume.max=32
        - -volume.minFreeSpace=0
        - -s3
        - -s3.ip.bind=0.0.0.0
        - -s3.port.iceberg=0
      env:
        - {name: AWS_ACCESS_KEY_ID, value: test}
        - {name: AWS_SECRET_ACCESS_KEY, value: test-secret}
        - {name: AWS_EC2_METADATA_DISABLED, value: "true"}
      startupProbe:
        httpGet: {port: 8333, path: /healthz}
        periodSeconds: 1
        timeoutSeconds: 5
        failureThreshold: 180
