{{- /*
The chart has no objects of its own but network.yaml and budgets.yaml. It reads those that
make generate renders from config/, and lays the values over them. The CRDs are
among them, and not in crds/, because Helm never upgrades that directory.
*/}}
{{- if ne .Release.Namespace "lanekeeper-system" }}
  {{- fail (printf "Lanekeeper runs only in the namespace lanekeeper-system, not in %s: add --namespace lanekeeper-system --create-namespace" .Release.Namespace) }}
{{- end }}
{{- if not (and .Values.image.repository .Values.image.tag) }}
  {{- fail "Name the image that you built: --set image.repository=registry.example.com/lanekeeper --set-string image.tag=TAG" }}
{{- end }}
{{- if and (gt (int .Values.gateway.replicas) 1) (not .Values.store.bucketSecret) }}
  {{- fail "Gateways cannot share a volume: set gateway.replicas to 1, or name a bucket with store.bucketSecret (see docs/operations/availability.md)" }}
{{- end }}
{{- $image := printf "%s:%s" .Values.image.repository .Values.image.tag }}

{{- $parts := list "default" }}
{{- range $option := list "monitoring" "dashboard" }}
  {{- if (get $.Values $option).enabled }}{{ $parts = append $parts $option }}{{ end }}
{{- end }}

{{- range $part := $parts }}
  {{- range $.Files.Get (printf "generated/%s.yaml" $part) | replace "LANEKEEPER_IMAGE" $image | splitList "\n---\n" }}
    {{- $object := fromYaml . }}
    {{- if hasKey $object.metadata.labels "lanekeeper.dev/keep" }}
      {{- $_ := merge $object.metadata (dict "annotations" (dict "helm.sh/resource-policy" "keep")) }}
    {{- end }}
    {{- if eq $part "monitoring" }}
      {{- $_ := merge $object.metadata.labels (default dict $.Values.monitoring.labels) }}
    {{- else if eq $object.kind "Deployment" }}
      {{- include "lanekeeper.deployment" (list $object $.Values) }}
    {{- else if eq $object.kind "PersistentVolumeClaim" }}
      {{- include "lanekeeper.claim" (list $object $.Values.store) }}
    {{- end }}
    {{- /* Helm stores the release in the namespace, so the release cannot create it. */}}
    {{- $unused := and $.Values.store.bucketSecret (eq $object.kind "PersistentVolumeClaim") }}
    {{- if and (ne $object.kind "Namespace") (not $unused) }}
---
{{ toYaml $object }}
    {{- end }}
  {{- end }}
{{- end }}
