package sandbox

import (
	"bytes"
	"fmt"
	"io/fs"
)

// cgroupRoot is where a container sees its own cgroup.
const cgroupRoot = "/sys/fs/cgroup"

// oomKills counts the container's processes that the kernel has killed for memory.
// A command that loses a child that way exits with whatever status it likes.
// Where the runtime shows no count, it is 0.
func oomKills(cgroup fs.FS) (kills int) {
	for _, name := range []string{"memory.events", "memory/memory.oom_control"} { // cgroup v2, and v1
		counters, _ := fs.ReadFile(cgroup, name)
		for line := range bytes.Lines(counters) {
			if _, err := fmt.Sscanf(string(line), "oom_kill %d", &kills); err == nil {
				return kills
			}
		}
	}
	return 0
}
