package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// toolchain is how a project is built and tested.
type toolchain struct {
	name   string
	image  string
	env    []v1alpha1.EnvVar
	setup  v1alpha1.Command
	checks []v1alpha1.Check
	// readProse names the checks that judge documentation too.
	readProse []v1alpha1.Name
	// registries are the ecosystem's public hosts. mentioned are those that the project's files name.
	registries, mentioned []string
	// omitted says of each check that the project seems to have why it was not written.
	omitted, notes []string
	hasNPM         bool
}

func (t *toolchain) omit(what, why string) {
	t.omitted = append(t.omitted, fmt.Sprintf("%s is not a check: %s.", what, why))
}

// Why a check is omitted.
const (
	notInCI       = "no CI job shows that the project passes it"
	needsDocker   = "some tests start containers, so add it by hand, without those"
	needsDatabase = "the tests need a database, so add it by hand, with services"
)

type ecosystem struct {
	name    string
	markers []string
	detect  func(p *project, coverage bool) toolchain
}

var ecosystems = []ecosystem{
	{"node", []string{"package.json"}, node},
	{"go", []string{"go.mod"}, golang},
	{"python", []string{"pyproject.toml", "setup.py", "requirements.txt", "manage.py"}, python},
	{"rust", []string{"Cargo.toml"}, rust},
	{"maven", []string{"pom.xml"}, maven},
	{"gradle", gradleFiles, gradle},
	{"ruby", []string{"Gemfile"}, ruby},
}

// Ecosystems lists the values of Request.Ecosystem.
func Ecosystems() (names []string) {
	for _, e := range ecosystems {
		names = append(names, e.name)
	}
	return names
}

// detect finds the project's one toolchain. For a project of no known kind, that is an empty one.
func detect(p *project, wanted string, coverage bool) (toolchain, error) {
	var (
		found, judged []toolchain
		names         []string
	)
	for _, e := range ecosystems {
		if !p.has(e.markers...) || wanted != "" && !strings.EqualFold(wanted, e.name) {
			continue
		}
		t := e.detect(p, coverage)
		found, names = append(found, t), append(names, e.name)
		if len(t.checks)+len(t.omitted) > 0 {
			judged = append(judged, t)
		}
	}
	switch {
	case p.err != nil && len(found) == 1:
		return toolchain{}, p.err
	case len(found) == 1:
		return found[0], nil
	// The other manifests only hold tools, as a Gemfile does for a documentation site.
	case p.err == nil && len(judged) == 1 && slices.ContainsFunc(judged[0].checks, func(c v1alpha1.Check) bool { return c.Name == "test" }):
		return judged[0], nil
	case len(found) > 1:
		return toolchain{}, fmt.Errorf("this project has files of %s, and a contract has one image: choose with --ecosystem", strings.Join(names, " and "))
	case wanted != "":
		return toolchain{}, fmt.Errorf("found no %s project at the root of the last commit; init knows %s", wanted, strings.Join(Ecosystems(), ", "))
	}
	return toolchain{name: "a project of no known kind"}, nil
}
