apiVersion: v2
name: lanekeeper
description: Runs coding agents in isolated pods, and publishes their work only with evidence that it passed
type: application
# make package sets the version of a release.
version: 0.0.0
kubeVersion: ">=1.32.0-0"
