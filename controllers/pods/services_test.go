package pods

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// withServices has two checks that share a database, and a service that is named like a trusted container.
func withServices(command protocol.Command) *protocol.BaselineTask {
	db := protocol.Service{Name: "db", Image: "postgres", Port: 5432, RunAsUser: 999, Command: []string{"sh", "-c", "echo $(A) $$"}, Env: []string{"A=b=$(A)"}}
	renamed := db
	renamed.Name = "store"
	return &protocol.BaselineTask{
		Setup:  &command,
		Before: []protocol.Check{{Command: command, Services: []protocol.Service{db}}},
		Check:  protocol.Check{Command: command, Services: []protocol.Service{renamed, {Name: wardenContainer, Image: "redis", Port: 6379}}},
	}
}

func TestServices(t *testing.T) {
	pod := build(t, v1alpha1.StepBaseline, v1alpha1.Sandbox{})
	var names []string
	for _, c := range pod.Spec.Containers {
		names = append(names, c.Name)
	}
	same(t, "containers", []string{"warden", "capture", "service-0-db", "service-1-warden", "sandbox", "sandbox-1"}, names)

	db, cache := pod.Spec.Containers[2], pod.Spec.Containers[3]
	same(t, "command", []string{"sh", "-c", "echo $$(A) $$$$"}, db.Command)
	same(t, "env", []corev1.EnvVar{{Name: "A", Value: "b=$$(A)"}}, db.Env)
	same(t, "user", new(int64(999)), db.SecurityContext.RunAsUser)
	same(t, "the default command", nil, cache.Command)
	same(t, "the default user", nil, cache.SecurityContext.RunAsUser)
	same(t, "mounts", []corev1.VolumeMount{{Name: "service-0-db-tmp", MountPath: "/tmp"}}, db.VolumeMounts)
	for _, c := range containers(pod) {
		shares := slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.Name == db.VolumeMounts[0].Name })
		same(t, c.Name+" mounts the database's volume", c.Name == db.Name, shares)
	}
}

func TestAServiceGivesNoAnswer(t *testing.T) {
	state, report := Observe(after(running(wardenContainer), ended("service-0-warden", 1, "Error", answer)), created.Add(10*time.Minute))
	same(t, "report", nil, report)
	same(t, "problem", nil, state.Problem)

	state, _ = Observe(after(running(wardenContainer), ended("service-0-db", 128, "StartError", "no such file")), created.Add(time.Minute))
	same(t, "problem", &protocol.Problem{Obstacle: "ServiceUnavailable", Message: "container service-0-db could not start: no such file; check its command and image"}, state.Problem)
}
