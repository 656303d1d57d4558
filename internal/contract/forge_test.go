package contract

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
)

func TestWhichSecretsReachAPod(t *testing.T) {
	// Each is git's Secret and the forge's: to read, and then to write.
	for fields, want := range map[string]string{
		`credentials: {name: rw}, forge: {type: Gitea}`:                                                              "rw, rw,",
		`forge: {type: GitHub, credentials: {name: app}}`:                                                            ",app ,app",
		`credentials: {name: r}, pushCredentials: {name: w}, forge: {type: Gitea}`:                                   "r, w,",
		`credentials: {name: r}, pushCredentials: {name: w}, forge: {type: GitHub, credentials: {name: app}}`:        "r, w,app",
		`pushCredentials: {name: w}, forge: {type: GitHub, credentials: {name: app}, readCredentials: {name: peek}}`: ",peek w,app",
		`forge: {type: GitHub, credentials: {name: app}, readCredentials: {name: peek}}`:                             ",peek ,app",
	} {
		c := written(t, "demo/shop", `repositories: [{url: "https://host/acme/shop", `+fields+`}]`)
		terms := Terms{Repository: c.Spec.Repositories[0]}
		read, write := terms.ToRead(), terms.ToWrite()
		if got := read.Secret + "," + read.Forge.Secret + " " + write.Secret + "," + write.Forge.Secret; got != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestValidateForge(t *testing.T) {
	for repository, want := range map[string]string{
		`url: "https://host/a/b", credentials: {name: git}, forge: {type: GitHub, branches: ["release/*"]}`:  "",
		`url: "git@host:a/b/c", forge: {type: GitLab, credentials: {name: token}}`:                           "",
		`url: "git@host:a/b", credentials: {name: key}, forge: {type: GitLab}`:                               "forge.credentials",
		`url: "https://host/a/b", forge: {type: Gitea}`:                                                      "forge.credentials",
		`url: "https://host/a", credentials: {name: git}, forge: {type: GitHub}`:                             "forge",
		`url: "https://host/a/b", credentials: {name: git}, forge: {type: GitHub, url: "https://me:pw@api"}`: "forge",
		`url: "https://host/a/b", credentials: {name: git}, forge: {type: GitHub, branches: [a, "[a"]}`:      "forge.branches[1]",
	} {
		var got []string
		for _, err := range Validate(written(t, "demo/shop", soundSpec, "repositories: [{"+repository+"}]"), nil, selection.ValidateExpression) {
			got = append(got, strings.TrimPrefix(err.Field, "spec.repositories[0]."))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", repository, got, want)
		}
	}
}
