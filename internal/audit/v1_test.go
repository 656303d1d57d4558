package audit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestStoredBytesKeepTheirVerdict(t *testing.T) {
	const (
		policy     = `"requirements":[{"name":"policy","state":"Passed","sequence":3}]`
		unverified = `"conditions":[{"type":"Verified","status":"False"}]`
		asked      = `,"ledger":{"entries":[{}]}`
	)
	for name, tt := range map[string]struct{ version, status, rest, want string }{
		"published":            {"v1", policy, "", "<nil>"},
		"passed again":         {"v1", policy + `,"bookkeeping":{"decisions":1,"verifyAfter":2}`, asked, "<nil>"},
		"failed again":         {"v1", unverified + `,"bookkeeping":{"verifyAfter":2}`, "", "did not pass when"},
		"deleted when asked":   {"v1", policy, asked, "deleted before"},
		"deleted before a run": {"v1", policy + `,"bookkeeping":{"verifyAfter":3}`, "", "deleted before"},
		"earned its status":    {"v1", `"commitStatus":{"state":"Success"}`, "", "<nil>"},
		"did not earn it":      {"v1", `"commitStatus":{"state":"Failure","description":"no"}`, `,"outcome":{"result":"Passed"}`, "which is Failure: no"},
		"stated as passed":     {"v2", policy, `,"outcome":{"result":"Passed","caveats":["mind"]}`, "<nil> [mind]"},
		"stated as not passed": {"v2", policy, `,"outcome":{"result":"NotPassed","reason":"why"}`, "why"},
		"not stated":           {"v2", policy, "", "states no outcome"},
		"an unknown result":    {"v2", policy, `,"outcome":{"result":"Waived"}`, "states no outcome"},
	} {
		s, err := decode(fmt.Appendf(nil, `{"_type":"https://in-toto.io/Statement/v1","predicateType":"https://lanekeeper.dev/audit/%s",
			"predicate":{"source":{"commit":"c0"},"lane":{"status":{"phase":"Succeeded",%s}}%s}}`, tt.version, tt.status, tt.rest))
		expect.NoError(t, err)
		if got := fmt.Sprintf("%v %v", s.Predicate.Vouches(), s.Predicate.Outcome.Caveats); !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %s, want %s", name, got, tt.want)
		}
	}
}
