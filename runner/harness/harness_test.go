package harness

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

const (
	claude = protocol.HarnessClaudeCode
	codex  = protocol.HarnessCodex
	cline  = protocol.HarnessCline
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(data)
}

func plan(t *testing.T, s Session) Launch {
	t.Helper()
	s.Model = &protocol.ResolvedModel{Name: "the-model", API: adapters[s.Harness].api, BaseURL: "https://provider.example.com"}
	launch, err := Plan(s)
	expect.NoError(t, err)
	return launch
}

func TestPlanRefuses(t *testing.T) {
	for want, s := range map[string]Session{
		"no harness":               {Harness: "Other"},
		"needs a command":          {Harness: protocol.HarnessCustom},
		"needs a model":            {Harness: codex},
		"speaks the Responses API": {Harness: codex, Model: &protocol.ResolvedModel{API: protocol.APIChat}},
	} {
		if _, err := Plan(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestPlanStartsTheCLIOrWhatReplacesIt(t *testing.T) {
	for harness, program := range map[string]string{claude: "claude", codex: "codex", cline: "cline"} {
		plain, replaced := plan(t, Session{Harness: harness}), plan(t, Session{Harness: harness, Command: []string{"npx", "other"}})
		expect.Equal(t, "the version's command", plain.Version, []string{program, "--version"})
		at := slices.Index(plain.Args, program)
		expect.Equal(t, "the replaced arguments", replaced.Args, slices.Replace(plain.Args, at, at+1, "npx", "other"))
	}
	expect.Equal(t, "a Custom agent", plan(t, Session{Harness: protocol.HarnessCustom, Command: []string{"run"}}), Launch{Args: []string{"run"}})
}

func TestPlanKeepsToTheWardenAndTheOneModel(t *testing.T) {
	for harness := range adapters {
		launch := plan(t, Session{Harness: harness})
		told := slices.Concat(launch.Args, launch.Env)
		for path, content := range launch.Files {
			told = append(told, string(content))
			if !strings.HasPrefix(path, protocol.SharedDir+"/") {
				t.Errorf("%s: the warden cannot write %s", harness, path)
			}
		}
		for text, want := range map[string]bool{protocol.ModelURL: true, protocol.MCPURL: true, "--model=the-model": true, "provider.example.com": false} {
			expect.Equal(t, harness+" is told of "+text, strings.Contains(strings.Join(told, "\n"), text), want)
		}
	}
}

func TestContextIsGivenOnceAndStaysText(t *testing.T) {
	const context = "standing '''\"\"\" \\ $(id)\r\n[features]\nhooks = false\x1b"
	for _, harness := range []string{claude, codex, cline, protocol.HarnessCustom} {
		var given []string
		for path, content := range plan(t, Session{Harness: harness, Command: []string{"run"}, Context: context}).Files {
			text := string(content)
			if filepath.Ext(path) == ".toml" {
				var config struct {
					Instructions string `toml:"developer_instructions"`
				}
				expect.NoError(t, toml.Unmarshal(content, &config))
				text = config.Instructions
			}
			if strings.Contains(text, "standing") {
				given = append(given, text)
			}
			if filepath.Ext(path) == ".json" && !json.Valid(content) {
				t.Errorf("%s is not JSON", path)
			}
		}
		expect.Equal(t, harness, given, []string{context})
	}
}

func TestVersionsAreInStep(t *testing.T) {
	pinned := regexp.MustCompile(`[@\w/-]+@\d+\.\d+\.\d+`)
	pins := func(pattern string) []string {
		paths, err := filepath.Glob("../../" + pattern)
		expect.NoError(t, err)
		var found []string
		for _, path := range paths {
			found = append(found, pinned.FindAllString(read(t, path), -1)...)
		}
		slices.Sort(found)
		return found
	}
	tested := pins("hack/images/layers.sh")
	expect.Equal(t, "the number of tested CLIs", len(tested), len(adapters))
	expect.Equal(t, "the examples", pins("examples/images/*.Dockerfile"), tested)
	listed := pinned.FindAllString(manual.Block(t, "tested-agent-clis"), -1)
	slices.Sort(listed)
	expect.Equal(t, "the manual", listed, tested)
}
