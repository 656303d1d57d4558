package pods

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// servicePrefix keeps a service, whatever it is called, from passing for another kind of container.
const servicePrefix = "service-"

// addServices adds containers that share only the network with the rest of the pod.
func (b *builder) addServices(services []protocol.ResolvedService) {
	for i, service := range services {
		name := fmt.Sprintf("%s%d-%s", servicePrefix, i, service.Name)
		c := corev1.Container{
			Name:            name,
			Image:           service.Image,
			Resources:       corev1.ResourceRequirements{Requests: quantities("50m", "128Mi", "64Mi"), Limits: quantities("2", "2Gi", "2Gi")},
			SecurityContext: unprivileged(),
			VolumeMounts:    []corev1.VolumeMount{b.scratch(name+"-tmp", "/tmp")},
		}
		if service.RunAsUser != 0 {
			c.SecurityContext.RunAsUser = &service.RunAsUser
		}
		for _, arg := range service.Command {
			c.Command = append(c.Command, literal(arg))
		}
		for _, variable := range service.Env {
			key, value, _ := strings.Cut(variable, "=")
			c.Env = append(c.Env, corev1.EnvVar{Name: key, Value: literal(value)})
		}
		b.spec.Containers = append(b.spec.Containers, c)
	}
}

// literal survives the kubelet, which expands $(NAME) and turns $$ into $.
func literal(s string) string { return strings.ReplaceAll(s, "$", "$$") }
