package scan

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	ahocorasick "github.com/BobuSumisu/aho-corasick"
	"github.com/spf13/viper"
	"github.com/zricethezav/gitleaks/v8/config"
	"github.com/zricethezav/gitleaks/v8/detect"
)

// gitleaks runs a rule's expression over all of a text that holds one of the
// rule's keywords anywhere, which takes seconds for a megabyte. So each rule has
// a detector of its own here, and sees only the lines around its keywords.
type secretRules struct {
	keywords *ahocorasick.Trie
	// byKeyword is indexed by a keyword's number in the trie.
	byKeyword [][]*secretRule
	// byName holds the rules that go by a file's name alone.
	byName []config.Rule
}

type secretRule struct {
	config.Rule
	detector func() *detect.Detector
	// likely is a quicker expression that matches wherever the rule's does.
	likely func() *regexp.Regexp
}

// anyName starts many of the expressions. It can match nothing, and takes most of their time.
const anyName = `[\w.-]{0,50}?`

var loadSecretRules = sync.OnceValues(func() (*secretRules, error) {
	defaults, err := defaultConfig()
	if err != nil {
		return nil, fmt.Errorf("loading the rules of gitleaks: %w", err)
	}
	rules, byKeyword := &secretRules{}, map[string][]*secretRule{}
	for _, rule := range defaults.GetOrderedRules() {
		if rule.Regex == nil {
			rules.byName = append(rules.byName, rule)
			continue
		}
		compiled := newSecretRule(rule, defaults.Allowlists)
		for _, keyword := range rule.Keywords {
			byKeyword[strings.ToLower(keyword)] = append(byKeyword[strings.ToLower(keyword)], compiled)
		}
	}
	keywords := slices.Sorted(maps.Keys(byKeyword))
	for _, keyword := range keywords {
		rules.byKeyword = append(rules.byKeyword, byKeyword[keyword])
	}
	rules.keywords = ahocorasick.NewTrieBuilder().AddStrings(keywords).Build()
	return rules, nil
})

func defaultConfig() (config.Config, error) {
	v := viper.New()
	v.SetConfigType("toml")
	if err := v.ReadConfig(strings.NewReader(config.DefaultConfig)); err != nil {
		return config.Config{}, err
	}
	var raw config.ViperConfig
	if err := v.Unmarshal(&raw); err != nil {
		return config.Config{}, err
	}
	return raw.Translate()
}

func newSecretRule(rule config.Rule, global []*config.Allowlist) *secretRule {
	// The detector is never told a path, which would turn on its lists of exempt files.
	bare := rule
	bare.Path, bare.Keywords = nil, nil
	// A list that looks at the whole line could be satisfied by a comment.
	bare.Allowlists = slices.DeleteFunc(slices.Clone(rule.Allowlists), func(a *config.Allowlist) bool { return a.RegexTarget == "line" })
	return &secretRule{
		Rule: rule,
		detector: sync.OnceValue(func() *detect.Detector {
			detector := detect.NewDetector(config.Config{Rules: map[string]config.Rule{rule.RuleID: bare}, Allowlists: global})
			detector.IgnoreGitleaksAllow = true
			return detector
		}),
		likely: sync.OnceValue(func() *regexp.Regexp {
			return regexp.MustCompile(strings.ReplaceAll(rule.Regex.String(), anyName, ""))
		}),
	}
}
