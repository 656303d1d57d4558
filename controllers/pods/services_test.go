package pods

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// withServices has two checks that share a database, and a service that is named like a trusted container.
func withServices(command protocol.ResolvedCommand) *protocol.BaselineTask {
	db := protocol.ResolvedService{Name: "db", Image: "postgres", Port: 5432, RunAsUser: 999, Command: []string{"sh", "-c", "echo $(A) $$"}, Env: []string{"A=b=$(A)"}}
	renamed := db
	renamed.Name = "store"
	return &protocol.BaselineTask{
		Setup:  &command,
		Before: []protocol.ResolvedCheck{{Command: command, Services: []protocol.ResolvedService{db}}},
		Check:  protocol.ResolvedCheck{Command: command, Services: []protocol.ResolvedService{renamed, {Name: wardenContainer, Image: "redis", Port: 6379}}},
	}
}

func TestServices(t *testing.T) {
	pod := build(t, v1alpha1.StepBaseline, v1alpha1.Sandbox{})
	var names []string
	for _, c := range pod.Spec.Containers {
		names = append(names, c.Name)
	}
	expect.Equal(t, "containers", names, []string{"warden", "capture", "service-0-db", "service-1-warden", "sandbox", "sandbox-1"})

	db, cache := pod.Spec.Containers[2], pod.Spec.Containers[3]
	expect.Equal(t, "command", db.Command, []string{"sh", "-c", "echo $$(A) $$$$"})
	expect.Equal(t, "env", db.Env, []corev1.EnvVar{{Name: "A", Value: "b=$$(A)"}})
	expect.Equal(t, "user", db.SecurityContext.RunAsUser, new(int64(999)))
	expect.Equal(t, "the default command", cache.Command, nil)
	expect.Equal(t, "the default user", cache.SecurityContext.RunAsUser, nil)
	expect.Equal(t, "mounts", db.VolumeMounts, []corev1.VolumeMount{{Name: "service-0-db-tmp", MountPath: "/tmp"}})
	for _, c := range containers(pod) {
		shares := slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.Name == db.VolumeMounts[0].Name })
		expect.Equal(t, c.Name+" mounts the database's volume", shares, c.Name == db.Name)
	}
}

func TestAServiceGivesNoAnswer(t *testing.T) {
	state, report := Observe(after(running(wardenContainer), ended("service-0-warden", 1, "Error", answer)), created.Add(10*time.Minute))
	expect.Equal(t, "report", report, nil)
	expect.Equal(t, "problem", state.Problem, nil)

	state, _ = Observe(after(running(wardenContainer), ended("service-0-db", 128, "StartError", "no such file")), created.Add(time.Minute))
	expect.Equal(t, "problem", state.Problem, &protocol.Problem{Obstacle: "ServiceUnavailable", Message: "container service-0-db could not start: no such file; check its command and image"})
}
