//go:build e2e

package capture

import (
	"crypto/ed25519"
	"encoding/pem"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
	"github.com/lanekeeper/lanekeeper/test/release"
)

// agent pays for one call to its model in each run. It pauses only if the model
// says "Hold", so that it runs through when a later release starts it again.
const agent = `
ask() { curl -sS --fail-with-body "$LANE_MODEL_URL/chat/completions" -d '{"model": "'"$LANE_MODEL"'", "user": "'"$LANE_NAME"'"}'; }
hold() {` + fixture.Pause + `}
answer=$(ask)
echo "$LANE_NAME: $LANE_PURPOSE, attempt $LANE_ATTEMPT"
if [ "$LANE_PURPOSE" = plan ]; then
	echo '{"summary": "Split the cart.", "scenario": "structural", "risk": "Low", "acceptance": ["Totals stay the same."], "scope": ["**"]}' >"$LANE_REPORT_FILE"
	exit
fi
echo "$LANE_PURPOSE $LANE_ATTEMPT" >>"$LANE_NAME.txt"
echo "I wrote $LANE_NAME.txt." >"$LANE_REPORT_FILE"
echo "Write $LANE_NAME.txt" >"$LANE_COMMIT_MESSAGE_FILE"
case $LANE_NAME in
published | blocked) grep -q 'Take port 8443' "$LANE_PROMPT_FILE" || echo 'Which port is free?' >"$LANE_QUESTION_FILE" ;;
bypassed) touch untidy ;;
pending)
	curl -sS --fail "$LANE_MCP_URL" -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' \
		-d '{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "recall", "arguments": {"query": "biscuit"}}}' ;;
esac
case $LANE_NAME:$answer in
acting:*Hold*) hold ;;
lost:*Hold*) hold; ask; hold ;;
esac`

var files = fixture.Files{
	"README.md":                            "A shop.\n",
	"src/legacy/login.js":                  "old\n",
	".adlc/init-options.json":              `{"team_ai_directives": "team"}` + "\n",
	"team/context_modules/constitution.md": "1. **Keep it small**\n",
	"docs/adlc/memory/ADR-001.md":          "# Sessions live on the server\n\nStatus: Accepted\n",
}

// applyContracts applies a policy and two contracts, signed by a key that is pinned and then forgotten.
func (s *stage) applyContracts() {
	s.security, s.lead = s.Reviewer("security"), s.Reviewer("lead")
	s.onCall, s.attester = s.Person("on-call", fixture.Reviewer), s.CISystem("ci")
	s.Grant(s.onCall, "bypass", "checks", "lint")
	s.Grant(s.attester, "attest", "checks", "devices")

	shop, site := s.Repository(files), s.Repository(fixture.Files{"README.md": "A site.\n"})
	shop.Git("tag", "v1", "main")
	shop.Commit("main", fixture.Files{"src/cart.js": "cart\n"})
	shop.Commit("good", fixture.Files{"good.txt": "good\n"})
	shop.Commit("bad", fixture.Files{"src/legacy/login.js": "edited\n"})

	s.main = shop.Contract().Agent(agent).Attempts(2).Setup(`echo "set up"`).
		Review("security", "published.txt", "reviewing.txt", "publishing.txt", "pushed.txt", "issue-*.txt").Review("lead", "reviewing.txt").
		Check("lint", `echo linting; test ! -e untidy`, func(c *v1alpha1.Check) { c.Bypassable = true }).
		Check("layers", `echo layered`, fixture.Inputs("src/**")).
		Check("test", `ls; if [ "$LANE_NAME" = verifying ]; then `+fixture.Pause+`fi`).With(s.shopTerms)
	s.committee = site.Contract().Review("lead").Review("security").With(func(c *v1alpha1.ContractSpec) {
		c.Agents = append(c.Agents, v1alpha1.Agent{Name: "critic", Harness: v1alpha1.HarnessCustom, Command: fixture.Shell(
			`echo reading; echo '{"score": 90}' >"$LANE_REPORT_FILE"`)})
		c.Committee = &v1alpha1.Committee{Members: []v1alpha1.Member{{Name: "safety", Agent: "critic", SignsOffAs: "security"}}}
	})
	s.repositories = map[string]*fixture.Repository{s.main.Name: shop, s.committee.Name: site}
	policy := s.Policy("everywhere").
		Forbid(v1alpha1.ForbidRule{Name: "frozen", Paths: []v1alpha1.Glob{"src/legacy/**"}, Reason: "Frozen until the migration ends."}).
		Forbid(v1alpha1.ForbidRule{Name: "retired", Dependencies: []v1alpha1.Package{"moment"}, Reason: "Use Intl."})

	keyFile, public := s.ownersKey()
	pins := "version 1\nrequire everywhere\n" + public
	s.Pin(pins)
	s.save(release.PinsFile, pins)
	for _, contract := range []*fixture.Contract{policy, s.main, s.committee} {
		s.sign(contract, keyFile).Apply()
	}
}

func (s *stage) shopTerms(c *v1alpha1.ContractSpec) {
	model := s.Model("model", modelserver.Script{
		Toolless: true, Steps: []modelserver.Step{{Text: "Hold.", Repeat: true}}, Topics: [][]string{{"cookies", "biscuit"}, {"change"}},
	}).Spec(v1alpha1.ModelAPIChat, "scripted")
	model.Prices = &v1alpha1.Prices{Input: "1000", Output: "5000"}
	c.Agents[0].Model = model
	// As far back as a contract can recall, so that the memories do not age out of the test.
	c.Context.Memory.Days = new(int32(3650))
	c.Context.Memory.Embeddings = &v1alpha1.Embeddings{Model: "embedder", BaseURL: model.BaseURL, Credentials: model.Credentials}
	c.Checks = append(c.Checks, v1alpha1.Check{Name: "devices", External: true})
	c.Scenarios = []v1alpha1.Scenario{
		{Name: "ordinary"},
		{Name: "hardware", Checks: []v1alpha1.Name{"devices"}},
		{Name: "structural", Plan: &v1alpha1.PlanRule{Reviewer: "lead"}},
	}
}

func (s *stage) ownersKey() (file, public string) {
	private := ed25519.NewKeyFromSeed(randomKey())
	block, err := ssh.MarshalPrivateKey(private, "")
	expect.NoError(s.t, err)
	file = filepath.Join(s.t.TempDir(), "key")
	expect.NoError(s.t, os.WriteFile(file, pem.EncodeToMemory(block), 0o600))
	key, err := ssh.NewPublicKey(private.Public())
	expect.NoError(s.t, err)
	return file, string(ssh.MarshalAuthorizedKey(key))
}

func (s *stage) sign(contract *fixture.Contract, keyFile string) *fixture.Contract {
	unsigned, err := yaml.Marshal(contract.Object())
	expect.NoError(s.t, err)
	text, err := s.Pipe(string(unsigned), "lane", "sign", "-f", "-", "--key="+keyFile)
	expect.NoError(s.t, err)
	var signed v1alpha1.BackpressureContract
	expect.NoError(s.t, yaml.Unmarshal([]byte(text), &signed))
	contract.Spec.PolicySignature = signed.Spec.PolicySignature
	return contract
}
