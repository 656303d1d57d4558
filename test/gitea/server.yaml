# hack/gitea.sh fills in the image and creates the Secret.
apiVersion: v1
kind: Service
metadata: {name: gitea, namespace: gitea}
spec:
  # Fixed, because the local cluster has no DNS.
  clusterIP: 10.90.0.20
  selector: {app: gitea}
  ports:
    - {name: https, port: 443, targetPort: 8443}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gitea, namespace: gitea}
spec:
  # Two pods would each have their own repositories.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: gitea}
  template:
    metadata:
      labels: {app: gitea}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      initContainers:
        - name: install
          image: "@IMAGE@"
          # Gitea writes the keys that it makes into app.ini, so that cannot be a ConfigMap.
          command:
            - sh
            - -ec
            - |
              mkdir -p /srv/gitea/custom/conf
              cat >/srv/gitea/custom/conf/app.ini <<END
              RUN_USER = lane
              [server]
              PROTOCOL = https
              HTTP_PORT = 8443
              ROOT_URL = https://10.90.0.20/
              ; Tests come through a port forward, and must be sent there for LFS objects too.
              PUBLIC_URL_DETECTION = auto
              CERT_FILE = /etc/gitea/tls.crt
              KEY_FILE = /etc/gitea/tls.key
              LFS_START_SERVER = true
              DISABLE_SSH = true
              [repository]
              ROOT = /srv/gitea/repositories
              [database]
              DB_TYPE = sqlite3
              SQLITE_JOURNAL_MODE = WAL
              [security]
              INSTALL_LOCK = true
              [cron.update_checker]
              ENABLED = false
              END
              gitea migrate
              gitea admin user create --admin --username root --email root@local.test \
                --password "`cat /etc/gitea/password`" --must-change-password=false
          volumeMounts: &mounts
            - {name: data, mountPath: /srv/gitea}
            - {name: secrets, mountPath: /etc/gitea, readOnly: true}
      containers:
        - name: gitea
          image: "@IMAGE@"
          startupProbe:
            httpGet: {scheme: HTTPS, port: 8443, path: /api/healthz}
            periodSeconds: 1
            failureThreshold: 180
          volumeMounts: *mounts
      volumes:
        - {name: data, emptyDir: {}}
        - {name: secrets, secret: {secretName: server}}
