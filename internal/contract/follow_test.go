package contract

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

func TestWhoHoldsARoleInTheManualsExample(t *testing.T) {
	forge := strings.ReplaceAll(manual.Block(t, "until-merged"), "\n", "\n  ")
	c := written(t, "demo/shop", soundSpec, "repositories:\n- url: https://host/acme/shop\n  credentials: {name: git}\n  "+forge)
	expect.Alike(t, "faults", Validate(c, nil, selection.ValidateExpression), nil)

	terms := Terms{Contract: c, Applied: []*v1alpha1.BackpressureContract{c}, Repository: c.Spec.Repositories[0]}
	expect.Equal(t, "a name", terms.ForgeUser("bob"), "bob@example.com")
	expect.Alike(t, "by login", terms.ForgeRoles("Ada", nil), []string{"maintainer"})
	expect.Alike(t, "by team", terms.ForgeRoles("bob", terms.ForgeTeams()), []string{"maintainer"})
	expect.Alike(t, "by another team", terms.ForgeRoles("bob", []string{"acme/guests"}), nil)
}

func TestALoginThatIsListedComesBeforeThePattern(t *testing.T) {
	const ada, rest = `{login: Ada, user: lovelace}`, `{login: "*", user: "oidc:*"}`
	for users, want := range map[string]string{ada: "lovelace,", ada + "," + rest: "lovelace,oidc:bob", rest + "," + ada: "lovelace,oidc:bob"} {
		c := written(t, "demo/shop", `repositories: [{url: "https://host/acme/shop", forge: {type: Gitea, users: [`+users+`]}}]`)
		terms := Terms{Repository: c.Spec.Repositories[0]}
		expect.Equal(t, users, terms.ForgeUser("ada")+","+terms.ForgeUser("bob"), want)
	}
}
