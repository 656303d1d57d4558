package mutate

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMutantsDifferAndRepeat(t *testing.T) {
	seed := []any{"a seed of some length", []byte("and another"), uint8(1)}
	all := mutants(seed, 100)
	if diff := cmp.Diff(all, mutants(seed, 100)); diff != "" {
		t.Errorf("a second run differs:\n%s", diff)
	}
	distinct := map[string]bool{}
	for _, mutant := range all {
		distinct[fmt.Sprint(mutant...)] = true
	}
	if len(distinct) < 70 {
		t.Errorf("only %d of 100 mutants differ", len(distinct))
	}
}
