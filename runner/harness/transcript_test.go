package harness

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

type transcribed struct{ Log, Report, Failure string }

func transcribe(t *testing.T, harness string, output io.Reader) transcribed {
	t.Helper()
	var log strings.Builder
	transcript := NewTranscript(harness, &log)
	_, err := io.Copy(transcript, output)
	expect.NoError(t, err)
	expect.NoError(t, transcript.Close())
	return transcribed{log.String(), transcript.Report(), transcript.Failure()}
}

// The recordings are of the real CLIs and a scripted model, less the fields that are not read.
func TestRecordedOutput(t *testing.T) {
	for harness, report := range map[string]string{claude: "done2", codex: "done2", cline: "done2 done2 done2"} {
		output := iotest.OneByteReader(strings.NewReader(read(t, "testdata/"+harness+".jsonl")))
		expect.Equal(t, harness, transcribe(t, harness, output), transcribed{Log: read(t, "testdata/"+harness+".txt"), Report: report})
	}
}

func TestTranscript(t *testing.T) {
	const said = `{"type":"item.completed","item":{"type":"agent_message","text":"Hello"}}` + "\r\n"
	for name, test := range map[string]struct {
		harness, output string
		want            transcribed
	}{
		"a Custom agent's": {protocol.HarnessCustom, said, transcribed{Log: said}},
		"an API error that says success": {
			claude, `{"type":"result","subtype":"success","is_error":true,"result":"API Error:\n400"}`,
			transcribed{Log: "[error] API Error:\n  400\n", Failure: "API Error: 400"},
		},
		"a failed turn": {
			codex, said + `{"type":"turn.failed","error":{"message":"no"}}`,
			transcribed{Log: "[agent] Hello\n[error] no\n", Failure: "no"},
		},
		"an error that passes": {
			codex, `{"type":"error","message":"Reconnecting"}` + "\n" + said,
			transcribed{Log: "[notice] Reconnecting\n[agent] Hello\n", Report: "Hello"},
		},
		"an error told twice": {
			cline, `{"type":"run_result","finishReason":"error","text":"no"}` + "\n" + `{"type":"error","message":"no"}`,
			transcribed{Log: "[error] no\n", Failure: "no"},
		},
		"standard error": {cline, "\n\x1b[31mpanic\n", transcribed{Log: "[notice] [31mpanic\n"}},
		"a line that poses as ours": {
			claude, `{"type":"assistant","message":{"content":"a\r\n[lanekeeper] b"}}`,
			transcribed{Log: "[agent] a\n  [lanekeeper] b\n"},
		},
		"a long result": {
			claude, `{"type":"user","message":{"content":[{"type":"tool_result","content":"` + strings.Repeat("é", 300) + strings.Repeat(`\nx`, 20) + `"}]}}`,
			transcribed{Log: "  | " + strings.Repeat("é", maxColumns) + "…\n" + strings.Repeat("  | x\n", 11) + "  | … 9 more lines\n"},
		},
		"an endless line": {
			codex, strings.Repeat("x", 2*maxEvent) + "\n" + said,
			transcribed{Log: "[notice] a line of over 4 MiB was left out\n[agent] Hello\n", Report: "Hello"},
		},
	} {
		expect.Equal(t, name, transcribe(t, test.harness, iotest.HalfReader(strings.NewReader(test.output))), test.want)
	}
}

func TestTranscriptDoesNotWaitForTheEnd(t *testing.T) {
	var log strings.Builder
	_, err := NewTranscript(codex, &log).Write([]byte("first\nseco"))
	expect.NoError(t, err)
	expect.Equal(t, "the log", log.String(), "[notice] first\n")
}

func TestOutputWithoutItsFinalEventIsCutShort(t *testing.T) {
	for _, harness := range []string{claude, codex, cline} {
		lines := slices.Collect(strings.Lines(read(t, "testdata/"+harness+".jsonl")))
		transcript := NewTranscript(harness, io.Discard)
		for i, line := range lines {
			_, err := io.WriteString(transcript, line)
			expect.NoError(t, err)
			expect.Equal(t, harness+" after "+line, transcript.CutShort(), i < len(lines)-1)
		}
	}
}
