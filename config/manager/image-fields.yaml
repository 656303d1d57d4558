# Makes an overlay's override of the image lanekeeper reach RUNNER_IMAGE too.
# A replacement would not: it runs here, before the overlay changes the image.
images:
  - kind: Deployment
    path: spec/template/spec/containers[]/env[]/value
