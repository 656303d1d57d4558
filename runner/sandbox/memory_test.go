package sandbox

import (
	"errors"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestKillsForMemoryAreCounted(t *testing.T) {
	for _, tt := range []struct {
		file, text string
		want       int
	}{
		{"memory.events", "low 0\nhigh 0\nmax 12\noom 4\noom_kill 3\noom_group_kill 1\n", 3},
		{"memory/memory.oom_control", "oom_kill_disable 1\nunder_oom 0\noom_kill 2\n", 2},
		{"memory/memory.oom_control", "oom_kill_disable 1\nunder_oom 0\n", 0},
		{"cpu.stat", "usage_usec 5\n", 0},
	} {
		if got := oomKills(fstest.MapFS{tt.file: {Data: []byte(tt.text)}}); got != tt.want {
			t.Errorf("%s with %q counts %d, want %d", tt.file, tt.text, got, tt.want)
		}
	}
}

func TestAnExitNamesMemoryWhenItRanOut(t *testing.T) {
	const exited, killed = 1 << 8, syscall.WaitStatus(syscall.SIGKILL)
	starved := Exit{Story: "ran out of memory"}
	for name, tt := range map[string]struct {
		last    Chunk
		stopped error
		want    Exit
	}{
		"a failure of its own":   {last: Chunk{Status: exited}, want: Exit{Status: 1, Story: "exited with status 1"}},
		"a child was killed":     {last: Chunk{Status: exited, OutOfMemory: true}, want: starved},
		"it was killed":          {last: Chunk{Status: killed, OutOfMemory: true}, want: starved},
		"it passed all the same": {last: Chunk{OutOfMemory: true}, want: Exit{OK: true, Story: "exited with status 0"}},
		"no count":               {last: Chunk{Status: killed}, want: Exit{Story: "was killed, which usually means that it ran out of memory"}},
		"it was stopped":         {last: Chunk{Status: killed, OutOfMemory: true}, stopped: errors.New("late"), want: Exit{Stopped: true, Story: "was stopped: late"}},
	} {
		if diff := cmp.Diff(tt.want, exitOf(tt.last, tt.stopped)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
