package protocol

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func encode(t *testing.T, task Task) string {
	t.Helper()
	encoded, err := task.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestTaskSurvivesTheEnvironment(t *testing.T) {
	const hostile = "$(HOME) $$ \x00\r\n\"é<&>"
	want := Task{
		Version: Version, Lane: Lane{Namespace: "demo", Name: "fix"}, Sequence: 7,
		Work:  Work{Base: "base", Tree: "tree", Change: &Artifact{Name: "6/change.bundle", Digest: "digest"}},
		Agent: &AgentTask{Attempt: 2, Brief: hostile, Command: ResolvedCommand{Args: []string{"sh", "", hostile}, Timeout: time.Hour}},
	}
	encoded := encode(t, want)
	if !regexp.MustCompile(`^[A-Za-z0-9+/=]+$`).MatchString(encoded) {
		t.Errorf("Kubernetes might expand something in %q", encoded)
	}
	got, err := DecodeTask(encoded)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEncodeKeepsWithinOneVariable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := make([]byte, 200<<10)
	for i := range noise {
		noise[i] = byte('a' + random.IntN(26))
	}
	if size := len(encode(t, Task{Agent: &AgentTask{Brief: string(noise[:128<<10])}})); size >= 128<<10 {
		t.Errorf("the task takes %d bytes", size)
	}
	if _, err := (Task{Agent: &AgentTask{Brief: string(noise)}}).Encode(); err == nil || !strings.Contains(err.Error(), "limit is 120 KiB") {
		t.Errorf("error = %v, want the limit", err)
	}
}

func TestDecodeTaskRefuses(t *testing.T) {
	whole := encode(t, Task{Version: Version})
	for _, tt := range []struct{ name, encoded, want string }{
		{"nothing", "", "reading the task"},
		{"plain JSON", `{"version":1}`, "reading the task"},
		{"half a task", whole[:len(whole)/2], "reading the task"},
		{"a later version", encode(t, Task{Version: Version + 1}), "this runner reads version"},
	} {
		if _, err := DecodeTask(tt.encoded); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: error = %v, want %q", tt.name, err, tt.want)
		}
	}
}
