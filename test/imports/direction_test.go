// Package imports checks what may depend on what.
package imports

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

const module = "github.com/lanekeeper/lanekeeper/"

// below lists what each top directory of the product may import, besides itself.
var below = map[string][]string{
	"cmd":         {"controllers", "webhooks", "runner", "internal", "api"},
	"controllers": {"internal", "api"},
	"webhooks":    {"internal", "api"},
	"runner":      {"internal", "api"},
	"internal":    {"api"},
	"api":         nil,
}

// It reads the files itself, so that it sees those of every platform, and `go test` sees them change.
func TestImportsPointOneWay(t *testing.T) {
	t.Chdir("../..")
	for layer, allowed := range below {
		expect.NoError(t, fs.WalkDir(os.DirFS("."), layer, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				imported, own := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
				if top, _, _ := strings.Cut(imported, "/"); own && top != layer && !slices.Contains(allowed, top) {
					t.Errorf("%s imports %s, but %s may use only %v", name, imported, layer, allowed)
				}
				if dir := path.Dir(name); imported == "internal/lane/state" && dir != "internal/lane/gate" && dir != "internal/lane/steps" {
					t.Errorf("%s imports the gate's private state", name)
				}
			}
			return nil
		}))
	}
}
