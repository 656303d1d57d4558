package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// Package returns what adding one package would violate. With an empty
// ecosystem, the name is tried in each one where it could exist.
func (p *Policy) Package(e dependencies.Ecosystem, name string) []Violation {
	return sortViolations(p.violations(p.packages.lookup(e, name), "", "adds "+describePackage(e, name)))
}

// ForbidsPackages reports whether Judge has any use for the files that did not change.
func (p *Policy) ForbidsPackages() bool { return len(p.packages.guarded) > 0 }

func describePackage(e dependencies.Ecosystem, name string) string {
	if e == "" {
		return "the forbidden package " + displayFile(name)
	}
	return fmt.Sprintf("the forbidden %s package %s", e, displayFile(name))
}

// packageIndex finds the rules that name a package.
type packageIndex struct {
	// exact is keyed by looseKey, which is the same in every ecosystem.
	exact map[string][]exactRule
	wild  map[dependencies.Ecosystem][]wildRule
	// guarded holds the ecosystems in which a package is forbidden.
	guarded map[dependencies.Ecosystem]bool
}

type exactRule struct {
	id        int
	ecosystem dependencies.Ecosystem
	name      string
}

type wildRule struct {
	id int
	// parts are the normalised texts around each *.
	parts []string
}

func newPackageIndex() packageIndex {
	return packageIndex{exact: map[string][]exactRule{}, wild: map[dependencies.Ecosystem][]wildRule{}, guarded: map[dependencies.Ecosystem]bool{}}
}

func (x packageIndex) add(written string, id int) error {
	if err := ValidatePackage(written); err != nil {
		return err
	}
	only, name := splitEcosystem(written)
	wild := strings.Contains(name, "*")
	for _, e := range candidates(only, name) {
		x.guarded[e] = true
		if wild {
			x.wild[e] = append(x.wild[e], wildRule{id, strings.Split(dependencies.RuleKey(e, name), "*")})
		}
	}
	if key := looseKey(name); !wild {
		x.exact[key] = append(x.exact[key], exactRule{id, only, name})
	}
	return nil
}

var withoutSeparators = strings.NewReplacer("-", "", "_", "", ".", "")

// looseKey drops all that some ecosystem's normalisation changes.
func looseKey(name string) string { return withoutSeparators.Replace(strings.ToLower(name)) }

func candidates(known dependencies.Ecosystem, name string) []dependencies.Ecosystem {
	if known != "" {
		return []dependencies.Ecosystem{known}
	}
	return slices.DeleteFunc(slices.Clone(dependencies.Ecosystems), func(e dependencies.Ecosystem) bool { return !possibleIn(e, name) })
}

// lookup is match for a package whose ecosystem may be unknown.
func (x packageIndex) lookup(known dependencies.Ecosystem, name string) []int {
	var ids []int
	for _, e := range candidates(known, name) {
		ids = append(ids, x.match(dependencies.Dependency{Ecosystem: e, Name: name})...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// match returns the IDs of the rules that name dep, perhaps with repeats.
func (x packageIndex) match(dep dependencies.Dependency) []int {
	var ids []int
	for _, key := range dep.Keys() {
		for _, rule := range x.exact[looseKey(key)] {
			if (rule.ecosystem == "" || rule.ecosystem == dep.Ecosystem) && dependencies.RuleKey(dep.Ecosystem, rule.name) == key {
				ids = append(ids, rule.id)
			}
		}
		for _, rule := range x.wild[dep.Ecosystem] {
			if rule.matches(key) {
				ids = append(ids, rule.id)
			}
		}
	}
	return ids
}

// matches lets * cross slashes, which in a package's name are not directories.
func (r wildRule) matches(key string) bool {
	last := len(r.parts) - 1
	rest, ok := strings.CutPrefix(key, r.parts[0])
	for i := 1; ok && i < last; i++ {
		_, rest, ok = strings.Cut(rest, r.parts[i])
	}
	return ok && strings.HasSuffix(rest, r.parts[last])
}
