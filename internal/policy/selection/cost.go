package selection

import (
	"errors"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
)

// maxCost, in CEL's units, is enough to look at each of 10,000 files many times,
// and too little to look at every pair of them.
const maxCost = 10_000_000

// afford refuses an expression whose worst case on this change is past the limit.
// CEL can also count as it goes, but that takes time quadratic in a list's length.
func afford(env *cel.Env, checked *cel.Ast, size sizes) error {
	cost, err := env.EstimateCost(checked, size)
	if err == nil && cost.Max > maxCost {
		return errors.New("it could take too long on a change of this size")
	}
	return err
}

// sizes tells CEL how large the values of one change are.
type sizes struct {
	lists map[string]int
	// longest is the length of the longest string.
	longest int
}

func (s sizes) EstimateSize(node checker.AstNode) *checker.SizeEstimate {
	switch path := node.Path(); {
	case node.Expr().Kind() == ast.IdentKind && (len(path) == 0 || fields[path[0]] == nil):
		// CEL itself knows the items of a list that the expression made, which may be longer.
	case node.Type().Kind() == types.StringKind:
		return &checker.SizeEstimate{Max: uint64(s.longest)}
	case node.Type().Kind() == types.ListKind && len(path) == 1:
		if length, ok := s.lists[path[0]]; ok {
			return &checker.SizeEstimate{Max: uint64(length)}
		}
	}
	return nil
}

func (sizes) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}
