package contract

import (
	"encoding/json"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// Tasks and digests hold these types of the API as they are, so two fields need care:
// the reviewer is always there, and an allowance's reason never is.
func TestPodsGetTheDefaultReviewerAndNoReasons(t *testing.T) {
	terms := termsOf(written(t, "demo/shop", `
skip: [{name: docs, paths: [docs]}]
scan: {allow: [{rule: github-pat, paths: [test], reason: A made-up token.}]}`))
	selection := terms.Selection(v1alpha1.LaneSpec{})
	got, err := json.Marshal([]any{selection.Skips, selection.Safeguards, terms.Scan()})
	expect.NoError(t, err)
	expect.Equal(t, "the JSON", string(got),
		`[[{"name":"docs","paths":["docs"]}],{"reviewer":"maintainer"},{"allow":[{"rule":"github-pat","paths":["test"]}]}]`)
	expect.Equal(t, "the contract's own reason", terms.Contract.Spec.Scan.Allow[0].Reason, "A made-up token.")
}
