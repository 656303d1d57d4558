# The cluster has no provisioner, so the gateway's claim binds to this.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: lanekeeper-store
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  claimRef: {namespace: lanekeeper-system, name: lanekeeper-store}
  hostPath: {path: /var/lib/volumes/store, type: Directory}
