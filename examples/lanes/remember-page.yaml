apiVersion: lanekeeper.dev/v1alpha1
kind: AgentLane
metadata: {name: remember-page, namespace: demo}
spec:
  brief: After signing in, return the user to the page they came from.
