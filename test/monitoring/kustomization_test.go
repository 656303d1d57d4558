package monitoring

import (
	"os/exec"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	k8slabels "k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

func TestTheServiceMonitorFindsTheServiceAndTheSidecarTheDashboard(t *testing.T) {
	built, err := exec.CommandContext(t.Context(), testenv.RequireTool(t, "kubectl"), "kustomize", Dir).Output()
	expect.NoError(t, err)
	var (
		service   corev1.Service
		configMap corev1.ConfigMap
		monitor   struct {
			Metadata metav1.ObjectMeta
			Spec     struct {
				Selector  metav1.LabelSelector
				Endpoints []struct{ Port string }
			}
		}
	)
	for document := range strings.SplitSeq(string(built), "\n---\n") {
		var object metav1.TypeMeta
		expect.NoError(t, yaml.Unmarshal([]byte(document), &object))
		switch object.Kind {
		case "Service":
			expect.NoError(t, yaml.UnmarshalStrict([]byte(document), &service))
		case "ConfigMap":
			expect.NoError(t, yaml.UnmarshalStrict([]byte(document), &configMap))
		case "ServiceMonitor":
			expect.NoError(t, yaml.Unmarshal([]byte(document), &monitor))
		}
	}

	selector, err := metav1.LabelSelectorAsSelector(&monitor.Spec.Selector)
	expect.NoError(t, err)
	if !selector.Matches(k8slabels.Set(service.Labels)) || monitor.Metadata.Namespace != service.Namespace || monitor.Spec.Endpoints[0].Port != service.Spec.Ports[0].Name {
		t.Errorf("%+v does not find %+v", monitor, service)
	}
	var dashboard Dashboard
	expect.NoError(t, yaml.Unmarshal([]byte(configMap.Data["lanekeeper.json"]), &dashboard))
	if configMap.Labels["grafana_dashboard"] != "1" || len(dashboard.Panels) == 0 {
		t.Errorf("the ConfigMap has the labels %v and %d panels", configMap.Labels, len(dashboard.Panels))
	}
}
