# Admission refuses this lane: its scope lies in a forbidden path.
apiVersion: lanekeeper.dev/v1alpha1
kind: AgentLane
metadata: {name: tidy-legacy, namespace: demo}
spec:
  brief: Tidy up the old login form.
  scope: ["src/legacy/**"]
