package runner

import (
	"io"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/harness"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestOnlyAnAgentThatEndedByItselfHasFinished(t *testing.T) {
	const (
		custom, claude = protocol.HarnessCustom, protocol.HarnessClaudeCode
		said           = `{"type":"assistant","message":{"content":"One of two."}}` + "\n"
		done           = `{"type":"result","result":"Both."}` + "\n"
	)
	for name, tc := range map[string]struct {
		harness, output string
		exit            sandbox.Exit
		died            bool
	}{
		"a command exits with 0":            {custom, "", sandbox.Exit{OK: true}, false},
		"with 3":                            {custom, "", sandbox.Exit{Status: 3}, false},
		"with git's 128":                    {custom, "", sandbox.Exit{Status: 128}, false},
		"with 255":                          {custom, "", sandbox.Exit{Status: 255}, false},
		"with a shell's word for SIGKILL":   {custom, "", sandbox.Exit{Status: 137}, true},
		"of a signal, or for memory":        {custom, "", sandbox.Exit{}, true},
		"with its container":                {custom, "", sandbox.Exit{Lost: true}, true},
		"it is stopped":                     {claude, said, sandbox.Exit{Stopped: true}, false},
		"a CLI gives its final event":       {claude, said + done, sandbox.Exit{OK: true}, false},
		"and then a warning":                {claude, done + "warning\n", sandbox.Exit{OK: true}, false},
		"and starts another turn":           {claude, done + said, sandbox.Exit{OK: true}, true},
		"it exits with 0 before that event": {claude, said, sandbox.Exit{OK: true}, true},
		"with 1, and prints nothing":        {claude, "", sandbox.Exit{Status: 1}, true},
	} {
		transcript := harness.NewTranscript(tc.harness, io.Discard)
		_, err := io.WriteString(transcript, tc.output)
		expect.NoError(t, err)
		expect.Equal(t, name, ending(tc.exit, nil, transcript).Died, tc.died)
	}
}

func TestRefusalsAreNamedOnlyIfTheyAreNew(t *testing.T) {
	before := protocol.Tally{}.Add("old.example.com:443", 1).Add("again.example.com:443", 1)
	expect.Equal(t, "none", refusedSince(before, before), "")
	expect.Equal(t, "two", refusedSince(before, before.Add("new.example.com:443", 1).Add("again.example.com:443", 1)),
		", and was refused a connection to again.example.com:443, new.example.com:443 (sandbox.egress lists what it may reach)")
}

func TestARepeatedLineIsWrittenOnceToEachLog(t *testing.T) {
	var r relay
	for range 2 {
		var log strings.Builder
		r.to(&log)
		for _, line := range []string{"a", "b", "a"} {
			r.once(line)
		}
		expect.Equal(t, "the log", log.String(), "ab")
	}
}
