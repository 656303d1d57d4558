package main

import (
	"bytes"
	"strings"
	"text/template"
)

// pluginName is also the name that krew wants the manifest's file to have.
const pluginName = "lane"

var krew = template.Must(template.New("krew").Parse(`apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: {{.Name}}
spec:
  version: {{.Version}}
  shortDescription: Run and review coding agents under Lanekeeper
  description: |
    Starts coding agents in lanes, shows what they changed and what that proved,
    and records the decisions of those who review them.
  caveats: |
    Needs the Lanekeeper operator in the cluster, and git 2.31 or later for the
    commands that read a checkout.
  platforms:
{{- range .Assets}}
    - selector:
        matchLabels: {os: "{{.OS}}", arch: "{{.Arch}}"}
      uri: {{printf "%s/%s" $.URL .File | printf "%q"}}
      sha256: "{{.SHA256}}"
      bin: {{.Bin}}
{{- end}}
`))

func (r release) krewManifest(assets []asset) ([]byte, error) {
	var out bytes.Buffer
	err := krew.Execute(&out, struct {
		Name, Version, URL string
		Assets             []asset
	}{pluginName, r.version, strings.TrimSuffix(r.url, "/"), assets})
	return out.Bytes(), err
}
