//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

// callTool lets a script say: tool NAME JSON.
const callTool = `
tool() {
	curl --silent --show-error --fail "$LANE_MCP_URL" -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' \
		-d '{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "'"$1"'", "arguments": '"$2"'}}'
	echo
}
`

func TestARejectionReachesLaterLanesOfItsWorkspaceOnly(t *testing.T) {
	const note = "Never keep sessions in cookies; use the server-side store."
	w := fixture.New(t)
	embeddings := w.Model("embeddings", modelserver.Script{Topics: [][]string{{"cookies", "biscuit"}, {"tidy"}}}).Spec(v1alpha1.ModelAPIChat, "embedder")
	agent := callTool + `
		cat "$LANE_PROMPT_FILE"
		echo "by meaning: $(tool recall '{"query": "biscuit"}')"
		mkdir -p src/auth docs
		case $LANE_NAME in
		first) echo "$LANE_ATTEMPT" >src/auth/login ;;
		second) echo new >src/auth/logout
			echo "I heeded $(grep -B1 'Never keep' "$LANE_PROMPT_FILE" | grep -o 'mem-[0-9a-f]*'), and not mem-0000000000." >"$LANE_REPORT_FILE" ;;
		*) echo new >src/auth/other ;;
		esac`
	repo := w.Repository(readme)
	contract := repo.Contract().Agent(agent).Review("security", "src/auth/login").With(func(s *v1alpha1.ContractSpec) {
		s.Context.Memory.Embeddings = &v1alpha1.Embeddings{Model: embeddings.Name, BaseURL: embeddings.BaseURL, Credentials: embeddings.Credentials}
	}).Apply()

	first := contract.Lane("first").Brief("Keep people signed in.").Create().Await(v1alpha1.PhaseReviewing)
	expect.NoError(t, first.Reject(w.Reviewer("security"), "security", note))
	first.Await(v1alpha1.PhaseReviewing).Cancel("Not now.").Await(v1alpha1.PhaseCancelled)
	fixture.Eventually(t, "the lane to be remembered", func() bool { return first.Refresh().Status.Context.Remembered })
	w.Kubectl("delete", "lane", first.Name)

	// This brief shares no word with the note: the paths find it, and the embeddings do for the tool.
	second := contract.Lane("second").Brief("Tidy up.").Scope("src/auth/**").Create()
	stranger := fixture.Serial(t).Repository(readme).Contract().Agent(agent).Apply().Lane("stranger").Brief(note[:31]).Scope("src/auth/**").Create()
	second.AwaitPublished()
	expect.Contains(t, w.Kubectl("lane", "context", second.Name), note)
	expect.Alike(t, "notes", second.Status.Context.Notes, stranger.AwaitPublished().Status.Context.Notes)
	_, byMeaning, _ := strings.Cut(second.Logs(), "by meaning: ")
	expect.Contains(t, byMeaning, note)
	expect.Lacks(t, stranger.Logs(), "server-side store", "mem-")

	id := protocol.MemoryID.FindString(second.Logs("--report"))
	expect.Alike(t, "what was cited", second.Status.Context.Cited, []string{id})
	expect.Contains(t, repo.Git("log", "-1", "--format=%(trailers)", second.Status.Branch), "Lanekeeper-Used: "+id)

	viewer := w.Person("viewer", fixture.Viewer)
	expect.Contains(t, viewer.Kubectl("lane", "memory", "list"), id)
	_, err := viewer.Try("lane", "memory", "forget", id)
	expect.Error(t, err, "viewer")
	w.Kubectl("lane", "memory", "forget", id)
	expect.Lacks(t, viewer.Kubectl("lane", "memory", "list"), id)
}
