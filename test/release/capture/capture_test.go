//go:build e2e

// Package capture runs lanes on the local cluster, and saves all that the operator
// stored for them as a folder of ../testdata. Run it with `make capture`.
package capture

import (
	"crypto/rand"
	"flag"
	"os"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/release"
)

var out = flag.String("out", "", "the folder to write, which must not exist yet")

func TestMain(m *testing.M) { os.Exit(fixture.Main(m)) }

// stage is the workspace that is captured.
type stage struct {
	*fixture.Workspace
	t *testing.T
	// dir becomes the folder once it is complete.
	dir string

	repositories     map[string]*fixture.Repository
	main, committee  *fixture.Contract
	security, lead   fixture.User
	onCall, attester fixture.User
}

func TestCapture(t *testing.T) {
	if _, err := os.Stat(*out); *out == "" || err == nil {
		t.Fatalf("-out must name a folder that does not exist yet, and is %q", *out)
	}
	s := &stage{Workspace: fixture.Serial(t), t: t, dir: t.TempDir()}
	// The keys are saved, so they must not be those of any installation.
	s.UseKeys(map[string][]byte{"master.key": randomKey(), "signing.seed": randomKey()})
	s.applyContracts()

	s.run()
	s.saveObjects()
	s.saveStore()
	s.saveYAML(release.KeysFile, s.Keys())
	s.saveRepositories()
	expect.NoError(t, os.CopyFS(*out, os.DirFS(s.dir)))
}

func randomKey() []byte {
	key := make([]byte, 32)
	rand.Read(key)
	return key
}
