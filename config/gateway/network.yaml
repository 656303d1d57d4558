apiVersion: v1
kind: Service
metadata:
  name: lanekeeper-gateway
  namespace: lanekeeper-system
  labels:
    # Running pods know its address, so it outlives an uninstall.
    lanekeeper.dev/keep: "true"
spec:
  selector:
    app.kubernetes.io/name: lanekeeper
    app.kubernetes.io/component: gateway
  ports:
    - {name: https, port: 8443, targetPort: 8443}
    - {name: canary, port: 8444, targetPort: 8444}
---
# A sandbox takes an unreachable canary as proof that its own egress policy
# holds. Policies add up, so with this one no other can close the port on the
# gateway's side and fake that proof.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lanekeeper-gateway
  namespace: lanekeeper-system
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: lanekeeper
      app.kubernetes.io/component: gateway
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {protocol: TCP, port: 8443}
        - {protocol: TCP, port: 8444}
