package scan

import (
	"context"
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

const (
	ruleGeneric    = "generic-api-key"
	rulePrivateKey = "private-key"
	// anyName starts many of the expressions. It can match nothing, and takes most of their time.
	anyName = `[\w.-]{0,50}?`
)

// linesAround is for the rules whose matches go on over several lines.
var linesAround = map[string]struct{ before, after int }{
	rulePrivateKey:           {0, 256},
	"curl-auth-header":       {0, 6},
	"curl-auth-user":         {0, 6},
	"kubernetes-secret-yaml": {16, 16},
}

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

func findSecrets(ctx context.Context, path, text string) ([]match, error) {
	rules, err := loadSecretRules()
	if err != nil {
		return nil, err
	}
	found := findKeyMaterial(text)
	for rule, windows := range rules.windows(path, text) {
		for _, w := range windows {
			found = append(found, shift(rule.find(ctx, text[w.start:w.end]), w.start)...)
		}
	}
	// A detector that is cancelled returns what it has, as if that were all.
	return withoutOverlaps(found), ctx.Err()
}

// windows returns the parts of a text in which each rule could match.
func (r *secretRules) windows(path, text string) map[*secretRule][]span {
	windows := map[*secretRule][]span{}
	r.keywords.Walk(lowerASCII(text), func(last, length, keyword int64) bool {
		for _, rule := range r.byKeyword[keyword] {
			if rule.Path != nil && !rule.Path.MatchString(path) || rule.RuleID == ruleGeneric && !givenAValue(text[last+1:]) {
				continue
			}
			w, list := rule.window(text, int(last-length+1)), windows[rule]
			// A detector's time grows with the square of its findings, so windows stay small.
			switch n := len(list) - 1; {
			case n >= 0 && w.start >= list[n].start && w.end <= list[n].end:
			case n >= 0 && w.start < list[n].end && w.end-list[n].start <= 2*reach:
				list[n] = span{min(list[n].start, w.start), max(list[n].end, w.end)}
			default:
				windows[rule] = append(list, w)
			}
		}
		return true
	})
	return windows
}

// givenAValue is true of at least the text that the generic rule accepts after a
// keyword. Its keywords, such as "api" and "key", are on most lines of some logs.
func givenAValue(rest string) bool {
	const (
		name     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
		spacing  = " \t\r\n\f'\""
		operator = "=>:|?,"
		shortest = 10
	)
	rest = strings.TrimLeft(rest[:min(len(rest), 96)], name+spacing)
	if rest == "" || !strings.Contains(operator, rest[:1]) {
		return false
	}
	value := strings.TrimLeft(rest, spacing+operator+"`")
	// A value may start with equals signs, which were trimmed.
	needed := shortest - strings.Count(rest[:len(rest)-len(value)], "=")
	return needed <= 0 || len(value) >= needed && !strings.ContainsAny(value[:needed], spacing)
}

func (r *secretRule) window(text string, keyword int) span {
	const lookBack = 512
	around := linesAround[r.RuleID]
	w := span{lineStart(text, keyword, lookBack), lineEnd(text, keyword, reach/2)}
	for ; around.before > 0 && w.start > 0; around.before-- {
		w.start = lineStart(text, w.start-1, lookBack)
	}
	// A formatter may have put the value on the line after its name.
	if line := strings.TrimSpace(text[keyword:w.end]); strings.ContainsAny(line[len(line)-1:], "=:>,|") {
		around.after++
	}
	for ; around.after > 0; around.after-- {
		w.end = lineEnd(text, w.end, keyword+reach-w.end)
	}
	return w
}

// moduleChecksum ends a line of go.sum, which gitleaks exempts by its name. After
// a module such as oauth2, it looks like the value of a key.
var moduleChecksum = regexp.MustCompile(`\d\S* h1:[A-Za-z0-9+/]{43}=\s*$`)

// find marks each secret wherever the window holds it.
func (r *secretRule) find(ctx context.Context, window string) (found []match) {
	if ctx.Err() != nil || !r.likely().MatchString(window) {
		return nil
	}
	seen := map[string]bool{"": true}
	for _, f := range r.detector().DetectContext(ctx, detect.Fragment{Raw: window}) { //nolint:staticcheck // version 8 takes no other type
		if r.RuleID == ruleGeneric && moduleChecksum.MatchString(f.Match) {
			continue
		}
		for at := 0; !seen[f.Secret]; {
			i := strings.Index(window[at:], f.Secret)
			if seen[f.Secret] = i < 0; i >= 0 {
				at += i + len(f.Secret)
				found = append(found, match{span{at - len(f.Secret), at}, r.RuleID})
			}
		}
	}
	return found
}

// withoutOverlaps keeps one match for each secret, by the rule that says most about it.
func withoutOverlaps(found []match) (kept []match) {
	slices.SortFunc(found, byPosition)
	for _, m := range found {
		if len(kept) == 0 || !kept[len(kept)-1].overlaps(m.span) {
			kept = append(kept, m)
			continue
		}
		last := &kept[len(kept)-1]
		if last.end = max(last.end, m.end); last.rule == ruleGeneric {
			last.rule = m.rule
		}
	}
	return kept
}

// lowerASCII keeps every byte in its place, which strings.ToLower does not.
func lowerASCII(text string) []byte {
	lower := []byte(text)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] = b + 'a' - 'A'
		}
	}
	return lower
}
