package cli

import (
	"bytes"
	"cmp"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

func TestTheDocumentedCosignCommand(t *testing.T) {
	cosign, err := exec.LookPath(cmp.Or(os.Getenv("COSIGN"), "cosign"))
	if err != nil && os.Getenv("COSIGN") == "" {
		t.Skip("set COSIGN to the program, which hack/tools.sh cosign installs")
	}
	expect.NoError(t, err)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("cosign asked for %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer proxy.Close()

	read := func(path ...string) string { return string(expect.Must(os.ReadFile(filepath.Join(path...)))) }
	origin, records := landingOrigin(t, "fix; save"), newShelf(t)
	files := records.seal(t, origin, "fix", 1, nil)
	record, key := read(files, "record.json"), read(files, "keys.pem")
	cancelled := read(records.seal(t, origin, "closed", 1, func(s *v1alpha1.LaneStatus, _ *bytes.Buffer) { s.Phase = v1alpha1.PhaseCancelled }), "record.json")

	const released = "../../test/release/testdata/5dbc2a6"
	old, oldKeys := read(released, "records/published.json"), read(released, "keys.pem")
	oldKey := oldKeys[strings.LastIndex(oldKeys, "-----BEGIN"):]
	documented := manual.Block(t, "cosign")
	byUID := func(uid, version string) string {
		_, command, _ := strings.Cut(documented, "\n")
		return "printf " + uid + " > subject\n" + strings.Replace(command, "audit/v2", "audit/"+version, 1)
	}
	const noSubject, noSignature = "no matching subject", "signatures do not match"
	for name, tt := range map[string]struct{ script, record, key, branch, refusal string }{
		"the commit that passed":   {documented, record, key, "lane", ""},
		"another commit":           {documented, record, key, "main", noSubject},
		"a lane that did not pass": {documented, cancelled, key, "lane", noSubject},
		"the same, by its UID":     {byUID("closed", "v2"), cancelled, key, "lane", ""},
		"another key":              {documented, record, oldKey, "lane", noSignature},
		"a changed byte":           {documented, strings.Replace(record, `"payload":"e`, `"payload":"f`, 1), key, "lane", noSignature},
		"a released record":        {byUID(string(expect.Must(audit.Peek([]byte(old))).Lane.UID), "v1"), old, oldKey, "lane", ""},
		"with another lane's UID":  {byUID("fix", "v1"), old, oldKey, "lane", noSubject},
	} {
		shell.Write(t, origin, map[string]string{"record.json": tt.record, "keys.pem": tt.key})
		shell.Run(t, origin, `git update-ref refs/remotes/origin/lanekeeper/demo/fix-redirect "$1"`, tt.branch)
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", tt.script)
		cmd.Dir, cmd.Env = origin, []string{
			"PATH=" + filepath.Dir(cosign) + ":" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "HTTPS_PROXY=" + proxy.URL, "HTTP_PROXY=" + proxy.URL,
		}
		if out, err := cmd.CombinedOutput(); (err == nil) != (tt.refusal == "") || !strings.Contains(string(out), cmp.Or(tt.refusal, "Verified OK")) {
			t.Errorf("%s: got %v, want %q:\n%s", name, err, tt.refusal, out)
		}
	}
}
