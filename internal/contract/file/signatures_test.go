package file_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	contractfile "github.com/lanekeeper/lanekeeper/internal/contract/file"
)

func TestSetSignatures(t *testing.T) {
	const (
		head = "apiVersion: lanekeeper.dev/v1alpha1\nkind: BackpressureContract\n"
		flow = `{"apiVersion": "lanekeeper.dev/v1alpha1", "kind": "BackpressureContract", "spec": {«"policySignature": "NEW", »"image": "é"}}`
	)
	// What signing adds is between « and ».
	for name, marked := range map[string]string{
		"comments and other documents": "# Ours\nkind: Namespace\nspec: {}\n---\n" + head + "\nspec:  # terms\n«    policySignature: NEW\n»\n    # Why\n    image:   'a'\n",
		"CRLF":                         strings.ReplaceAll(head+"spec:\n«  policySignature: NEW\n»  image: a", "\n", "\r\n"),
		"an empty spec":                head + `spec: {«"policySignature": "NEW"»}`,
		"an empty signature":           head + `spec: {policySignature: "«NEW»"}`,
		"a list on one line":           `{"kind": "List", "items": [` + flow + ", " + flow + "]}",
	} {
		t.Run(name, func(t *testing.T) {
			var data []byte
			for part := range strings.SplitSeq(marked, "»") {
				kept, _, _ := strings.Cut(part, "«")
				data = append(data, kept...)
			}
			for _, signature := range []string{"v1;first+/=", "v1;second"} {
				var err error
				if data, err = contractfile.SetSignatures(data, strings.Fields(strings.Repeat(signature+" ", strings.Count(marked, "NEW")))); err != nil {
					t.Fatal(err)
				}
				if diff := cmp.Diff(strings.NewReplacer("«", "", "»", "", "NEW", signature).Replace(marked), string(data)); diff != "" {
					t.Errorf("file (-want +got):\n%s", diff)
				}
			}
		})
	}
	for _, file := range []string{head, head + "spec:\n  policySignature:\n", "forbid: [{paths: [a]}]"} {
		if signed, err := contractfile.SetSignatures([]byte(file), []string{"v1"}); err == nil {
			t.Errorf("%q became %q, want an error", file, signed)
		}
	}
}
