// Package monitoring reads config/monitoring, for tests that start two directories below the root.
package monitoring

import (
	"os"
	"testing"

	"sigs.k8s.io/yaml"
)

// Dir holds the kustomization.
const Dir = "../../config/monitoring/"

// Rules is the spec of a PrometheusRule, which is also a rule file.
type Rules struct {
	Groups []struct {
		Name  string `json:"name"`
		Rules []Rule `json:"rules"`
	} `json:"groups"`
}

// Rule is an alert.
type Rule struct {
	Alert       string            `json:"alert"`
	Expr        string            `json:"expr"`
	For         string            `json:"for,omitempty"`
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
}

// ReadRules returns the alerts.
func ReadRules(t *testing.T) Rules {
	t.Helper()
	return Read[struct{ Spec Rules }](t, "rules.yaml").Spec
}

// All lists the rules of every group.
func (r Rules) All() (rules []Rule) {
	for _, group := range r.Groups {
		rules = append(rules, group.Rules...)
	}
	return rules
}

// Dashboard is what of lanekeeper.json asks something of Prometheus.
type Dashboard struct {
	Templating struct {
		List []struct{ Type, Query string }
	}
	Panels []struct {
		Title   string
		Targets []struct{ Expr, LegendFormat string }
	}
}

// Read decodes a file of the kustomization.
func Read[T any](t *testing.T, name string) (decoded T) {
	t.Helper()
	data, err := os.ReadFile(Dir + name)
	if err == nil {
		err = yaml.Unmarshal(data, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}
