# hack/git-server.sh fills in the image and creates the Secrets.
apiVersion: v1
kind: Service
metadata: {name: git-server, namespace: git-server}
spec:
  # Fixed, because the local cluster has no DNS.
  clusterIP: 10.90.0.10
  selector: {app: git-server}
  ports:
    - {name: https, port: 443, targetPort: 8443}
    - {name: ssh, port: 22, targetPort: 2222}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: git-server, namespace: git-server}
spec:
  # Two pods would each have their own repositories.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: git-server}
  template:
    metadata:
      labels: {app: git-server}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: git-server
          image: "@IMAGE@"
          workingDir: /srv/git
          # So that tests can make repositories and commits through kubectl exec.
          env:
            - {name: GIT_AUTHOR_NAME, value: git-server}
            - {name: GIT_AUTHOR_EMAIL, value: git-server@local.test}
            - {name: GIT_COMMITTER_NAME, value: git-server}
            - {name: GIT_COMMITTER_EMAIL, value: git-server@local.test}
            - {name: GIT_CONFIG_COUNT, value: "1"}
            - {name: GIT_CONFIG_KEY_0, value: init.defaultBranch}
            - {name: GIT_CONFIG_VALUE_0, value: main}
          startupProbe:
            httpGet: {scheme: HTTPS, port: 8443, path: /healthz}
            periodSeconds: 1
            failureThreshold: 60
          volumeMounts:
            - {name: repositories, mountPath: /srv/git}
            - {name: secrets, mountPath: /etc/gitserver, readOnly: true}
      volumes:
        - {name: repositories, emptyDir: {}}
        - {name: secrets, secret: {secretName: server}}
