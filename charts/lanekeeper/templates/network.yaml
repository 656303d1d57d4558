{{- with .Values.network }}
{{- if or .ca .proxy .noProxy .allowedNetworks }}
apiVersion: v1
kind: Secret
metadata:
  name: lanekeeper-network
  namespace: lanekeeper-system
  labels:
    app.kubernetes.io/name: lanekeeper
data:
  {{- range $key, $value := dict "ca.crt" .ca "proxy" .proxy "noProxy" (join "," .noProxy) "allowedNetworks" (join "," .allowedNetworks) }}
  {{- if $value }}
  {{ $key }}: {{ b64enc $value | quote }}
  {{- end }}
  {{- end }}
{{- end }}
{{- end }}
