{{- /* Each of these takes an object and values, and changes the object in place. */}}

{{- define "lanekeeper.deployment" }}
  {{- $deployment := first . }}
  {{- $values := last . }}
  {{- $own := get $values (trimPrefix "lanekeeper-" $deployment.metadata.name) }}
  {{- $pod := $deployment.spec.template }}
  {{- $container := first $pod.spec.containers }}

  {{- with $own.replicas }}{{ $_ := set $deployment.spec "replicas" . }}{{ end }}
  {{- if gt (int $own.replicas) 1 }}{{ include "lanekeeper.replicated" $deployment }}{{ end }}
  {{- if and $values.store.bucketSecret (eq $container.name "gateway") }}
    {{- include "lanekeeper.bucket" (list $deployment $values.store.bucketSecret) }}
  {{- end }}
  {{- /* merge keeps what is there, so no value can change the labels that select the pod. */}}
  {{- with $own.podLabels }}{{ $_ := merge $pod.metadata (dict "labels" .) }}{{ end }}
  {{- with $own.podAnnotations }}{{ $_ := merge $pod.metadata (dict "annotations" .) }}{{ end }}
  {{- with $values.imagePullSecrets }}{{ $_ := set $pod.spec "imagePullSecrets" . }}{{ end }}
  {{- range $field := list "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" "hostAliases" }}
    {{- with get $own $field }}{{ $_ := set $pod.spec $field . }}{{ end }}
  {{- end }}
  {{- with $values.image.pullPolicy }}{{ $_ := set $container "imagePullPolicy" . }}{{ end }}
  {{- with $own.resources }}{{ $_ := set $container "resources" . }}{{ end }}
  {{- $flags := dict "seal-deadline" $own.sealDeadline "host" (join "," $own.hosts) "workspace" $own.workspace "details" $own.details }}
  {{- range $name := list "laneRetention" "artifactRetention" "recordRetention" "memoryRetention" "sweepInterval" "sweepGrace" }}
    {{- $_ := set $flags (kebabcase $name) (get $own $name) }}
  {{- end }}
  {{- range $flag, $value := $flags }}
    {{- with $value }}{{ $_ := set $container "args" (append $container.args (print "--" $flag "=" .)) }}{{ end }}
  {{- end }}
{{- end }}

{{- /* These two do what the patches in config/available do. */}}
{{- define "lanekeeper.replicated" }}
  {{- $pod := .spec.template.spec }}
  {{- $spread := list }}
  {{- range $key := list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
    {{- $spread = append $spread (dict "topologyKey" $key "maxSkew" 1 "whenUnsatisfiable" "ScheduleAnyway" "labelSelector" $.spec.selector "matchLabelKeys" (list "pod-template-hash")) }}
  {{- end }}
  {{- $_ := set $pod "topologySpreadConstraints" $spread }}
  {{- $_ := set (first $pod.containers) "lifecycle" (dict "preStop" (dict "sleep" (dict "seconds" 2))) }}
{{- end }}

{{- define "lanekeeper.bucket" }}
  {{- $spec := (first .).spec }}
  {{- $container := first $spec.template.spec.containers }}
  {{- $_ := set $spec "strategy" (dict "type" "RollingUpdate" "rollingUpdate" (dict "maxUnavailable" 0 "maxSurge" 1)) }}
  {{- $_ := set $spec.template.spec "volumes" (list (dict "name" "uploads" "emptyDir" dict)) }}
  {{- $_ := set $container "volumeMounts" (list (dict "name" "uploads" "mountPath" "/tmp")) }}
  {{- $_ := set $container "args" (append $container.args "--store=$(STORE_URL)") }}
  {{- $_ := set $container "env" (append $container.env (dict "name" "AWS_EC2_METADATA_DISABLED" "value" "true")) }}
  {{- $_ := set $container "envFrom" (list (dict "secretRef" (dict "name" (last .)))) }}
{{- end }}

{{- define "lanekeeper.claim" }}
  {{- $claim := first . }}
  {{- $store := last . }}
  {{- with $store.size }}{{ $_ := set $claim.spec.resources.requests "storage" . }}{{ end }}
  {{- with $store.storageClassName }}{{ $_ := set $claim.spec "storageClassName" . }}{{ end }}
{{- end }}
