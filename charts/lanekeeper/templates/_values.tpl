{{- /* Each of these takes an object and values, and changes the object in place. */}}

{{- define "lanekeeper.deployment" }}
  {{- $deployment := first . }}
  {{- $values := last . }}
  {{- $own := get $values (trimPrefix "lanekeeper-" $deployment.metadata.name) }}
  {{- $pod := $deployment.spec.template }}
  {{- $container := first $pod.spec.containers }}

  {{- with $own.replicas }}{{ $_ := set $deployment.spec "replicas" . }}{{ end }}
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

{{- define "lanekeeper.claim" }}
  {{- $claim := first . }}
  {{- $store := last . }}
  {{- with $store.size }}{{ $_ := set $claim.spec.resources.requests "storage" . }}{{ end }}
  {{- with $store.storageClassName }}{{ $_ := set $claim.spec "storageClassName" . }}{{ end }}
{{- end }}
