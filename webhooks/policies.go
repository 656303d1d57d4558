package webhooks

import (
	"fmt"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// policies keeps compiled rules. It knows contracts by their versions,
// so it cannot answer with the rules of another version than it was asked about.
type policies struct {
	compiled *lru.Cache[string, *policy.Policy]
}

func newPolicies() policies {
	compiled, _ := lru.New[string, *policy.Policy](16) // it fails only for a size below 1
	return policies{compiled}
}

func (p policies) of(terms contract.Terms) (*policy.Policy, error) {
	var versions strings.Builder
	for _, c := range terms.Applied {
		// A generation alone comes round again once etcd is restored from a backup.
		fmt.Fprintln(&versions, c.UID, c.Generation, c.ResourceVersion)
	}
	if compiled, ok := p.compiled.Get(versions.String()); ok {
		return compiled, nil
	}
	compiled, err := policy.Compile(terms.Rules())
	if err == nil {
		p.compiled.Add(versions.String(), compiled)
	}
	return compiled, err
}
