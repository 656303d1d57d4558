package selection

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const globFunction = "glob"

// fields are those of the variable change. Each is declared by its full name, so that
// a fact that could not be had is an error only to an expression that depends on it.
var fields = map[string]*cel.Type{
	"change.files":               cel.ListType(cel.ObjectType("selection.File")),
	"change.paths":               cel.ListType(cel.StringType),
	"change.additions":           cel.IntType,
	"change.deletions":           cel.IntType,
	"change.scenario":            cel.StringType,
	"change.owners":              cel.ListType(cel.StringType),
	"change.addedDependencies":   cel.ListType(cel.StringType),
	"change.removedDependencies": cel.ListType(cel.StringType),
}

// ValidateExpression says what is wrong with an escalation's expression.
func ValidateExpression(source string) error {
	smallest := sizes{lists: map[string]int{}, longest: 1} // a change with one of everything
	for name := range fields {
		smallest.lists[name] = 1
	}
	env, checked, err := compile(source)
	if err == nil && afford(env, checked, smallest) != nil {
		return errors.New("could take too long on any change: simplify it, and search lists one at a time instead of joining them")
	}
	return err
}

// expressed says why an expression holds for a change. One that gives no answer holds.
func expressed(source, scenario string, change Change) string {
	result, err := evaluate(source, scenario, change)
	switch {
	case err != nil:
		return "its expression gave no answer, so it holds: " + text.Line(err.Error(), 240)
	case result == types.False:
		return ""
	}
	return "its expression holds for the change to " + example(change.Files)
}

func evaluate(source, scenario string, change Change) (ref.Val, error) {
	env, checked, err := compile(source)
	if err != nil {
		return nil, err
	}
	bound, size := values(scenario, change)
	if err := afford(env, checked, size); err != nil {
		return nil, err
	}
	program, err := env.Program(checked, cel.EvalOptions(cel.OptOptimize))
	if err != nil {
		return nil, err
	}
	result, _, err := program.Eval(bound)
	return result, err
}

func values(scenario string, change Change) (map[string]any, sizes) {
	var (
		paths, owners        []string
		additions, deletions int
	)
	for _, f := range change.Files {
		paths, additions, deletions = append(paths, f.Path), additions+f.Additions, deletions+f.Deletions
		owners = append(owners, change.Ownership.Owners[f.Path]...)
	}
	size := sizes{lists: map[string]int{"change.files": len(paths)}, longest: max(len(scenario), len(Modified))}
	bound := map[string]any{"change.files": change.Files, "change.additions": additions, "change.deletions": deletions, "change.scenario": scenario}
	bind := func(name string, list []string, unreadable string) {
		bound[name], size.lists[name] = list, len(list)
		for _, item := range list {
			size.longest = max(size.longest, len(item))
		}
		if unreadable != "" {
			bound[name] = types.WrapErr(errors.New(unreadable))
		}
	}
	bind("change.paths", paths, "")
	bind("change.owners", slices.Compact(slices.Sorted(slices.Values(owners))), change.Ownership.Unreadable)
	bind("change.addedDependencies", change.Dependencies.Added, change.Dependencies.Unreadable)
	bind("change.removedDependencies", change.Dependencies.Removed, change.Dependencies.Unreadable)
	return bound, size
}

func compile(source string) (*cel.Env, *cel.Ast, error) {
	options := []cel.EnvOption{
		ext.NativeTypes(reflect.TypeFor[File](), ext.ParseStructTags(true)),
		cel.ASTValidators(cel.ValidateRegexLiterals()),
		cel.Function(globFunction, cel.MemberOverload("string_glob_string", []*cel.Type{cel.StringType, cel.StringType}, cel.BoolType,
			cel.BinaryBinding(globs{}.match))),
	}
	for name, t := range fields {
		options = append(options, cel.Variable(name, t))
	}
	env, err := cel.NewEnv(options...)
	if err != nil {
		return nil, nil, err
	}
	checked, issues := env.Compile(source)
	if issues.Err() != nil {
		return nil, nil, explain(issues.Errors()[0])
	}
	if !checked.OutputType().IsExactType(cel.BoolType) {
		return nil, nil, fmt.Errorf("must be true or false, but its type is %s", checked.OutputType())
	}
	for _, call := range ast.MatchDescendants(ast.NavigateAST(checked.NativeRep()), ast.FunctionMatcher(globFunction)) {
		if pattern, ok := call.AsCall().Args()[0].AsLiteral().(types.String); ok {
			if err := glob.Validate(string(pattern)); err != nil {
				return nil, nil, fmt.Errorf("the glob %q: %w", pattern, err)
			}
		}
	}
	return env, checked, nil
}

func explain(e *cel.Error) error {
	message := e.Message
	if strings.HasPrefix(message, "undeclared reference to 'change'") {
		message = "use one of " + strings.Join(slices.Sorted(maps.Keys(fields)), ", ")
	}
	return fmt.Errorf("line %d, column %d: %s", max(e.Location.Line(), 1), max(e.Location.Column(), 0)+1, message)
}

// globs holds the patterns that one expression has used, so that each is parsed once.
type globs map[ref.Val]*glob.Set

func (g globs) match(path, pattern ref.Val) ref.Val {
	if g[pattern] == nil {
		set := glob.NewFoldSet()
		if err := set.Add(string(pattern.(types.String)), 0); err != nil {
			return types.NewErr("the glob %q: %v", pattern, err)
		}
		g[pattern] = set
	}
	return types.Bool(len(g[pattern].Match(string(path.(types.String)))) > 0)
}
