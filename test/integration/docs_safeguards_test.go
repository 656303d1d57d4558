package integration

import (
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

func TestDocumentedGuardsOfTestsAreAdmitted(t *testing.T) {
	w := newWorkspace(t)
	for _, example := range []string{manual.Block(t, "defined-by"), manual.Block(t, "held-out")} {
		spec := expect.Must(yaml.YAMLToJSON([]byte(example)))
		expect.NoError(t, w.try(string(spec[1:len(spec)-1])))
		w.owner.wantWarning(t)
	}

	var names []string
	for _, m := range regexp.MustCompile("(?m)^\\| `(\\w+)`").FindAllStringSubmatch(manual.Block(t, "test-safeguards"), -1) {
		names = append(names, m[1])
	}
	expect.Alike(t, "the safeguards", names, []string{bar.ChangedTests, bar.DeletedTests, bar.WeakenedTests, bar.TestAwareCode, bar.CheckDefinition})
	expect.NoError(t, w.try("safeguards: {disable: ["+strings.Join(names, ", ")+"]}"))
}
