package scan

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/zricethezav/gitleaks/v8/detect"
)

const (
	ruleGeneric    = "generic-api-key"
	rulePrivateKey = "private-key"
)

func findSecrets(ctx context.Context, path, text string) ([]match, error) {
	rules, err := loadSecretRules()
	if err != nil {
		return nil, err
	}
	found := findKeyMaterial(text)
	for rule, windows := range rules.windows(path, text) {
		for _, w := range windows {
			found = append(found, shift(rule.find(ctx, path, text[w.start:w.end]), w.start)...)
		}
	}
	// A detector that is cancelled returns what it has, as if that were all.
	return withoutOverlaps(found), ctx.Err()
}

// moduleChecksum ends a line of go.sum, which gitleaks exempts by its name. After
// a module such as oauth2, it looks like the value of a key.
var moduleChecksum = regexp.MustCompile(`\d\S* h1:[A-Za-z0-9+/]{43}=\s*$`)

// find marks each secret wherever the window holds it.
func (r *secretRule) find(ctx context.Context, path, window string) (found []match) {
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
				start := at - len(f.Secret)
				if r.RuleID != ruleGeneric || !lookalike(path, window[lineStart(window, start, 512):start], f.Secret) {
					found = append(found, match{span{start, at}, r.RuleID})
				}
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
