package forgeserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// A GraphQL value is a scalar, an object, a list of objects, a graphProblem, or one of these two.
type (
	resolver func(args map[string]any) any
	// connection must be given a bound.
	connection resolver
)

type graphProblem struct{ kind, message string }

// graphRun is one GraphQL request. It knows fields, aliases and variables, but no fragments.
type graphRun struct {
	variables map[string]any
	errors    []object
	// first is the first repository that it names, whose faults apply to it.
	first *exchange
}

func (s *Server) serveGraphQL(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var request struct {
		Query     string
		Variables map[string]any
	}
	_ = json.NewDecoder(r.Body).Decode(&request)
	x := s.exchange(w, r, "")
	document, err := parser.ParseQuery(&ast.Source{Input: request.Query})
	if _, granted := s.grants[x.token()]; !granted && s.tokens[x.token()] == None {
		x.write(w, refuse(http.StatusUnauthorized, "Bad credentials"))
		return
	}
	if err != nil || len(document.Operations) != 1 {
		x.write(w, reply{http.StatusOK, object{"errors": []object{{"message": fmt.Sprint("Parse error: ", err)}}}})
		return
	}
	operation, run := document.Operations[0], &graphRun{variables: request.Variables}
	answer := object{"data": run.pick(s.graphRoot(w, x, run, operation.Operation), operation.SelectionSet, nil)}
	if run.errors != nil {
		answer["errors"] = run.errors
	}
	s.usage.GraphQL += max(1, int(math.Round(float64(requests(operation.SelectionSet))/100)))
	s.usage.addLoad(operation.Operation == ast.Mutation)
	if run.first != nil {
		x = run.first
	}
	x.write(w, x.play(func(*exchange) reply { return reply{http.StatusOK, answer} }))
}

// requests prices a query as it is written, whatever it finds: one for each connection, with every page taken to be full.
func requests(selected ast.SelectionSet) (total int) {
	for _, selection := range selected {
		field := selection.(*ast.Field)
		below := requests(field.SelectionSet)
		if bound := cmp.Or(field.Arguments.ForName("first"), field.Arguments.ForName("last")); bound != nil {
			size, _ := strconv.Atoi(bound.Value.Raw)
			below = 1 + size*below
		}
		total += below
	}
	return total
}

// pick takes from a value what a query selects of it.
func (run *graphRun) pick(value any, selected ast.SelectionSet, path []any) any {
	switch value := value.(type) {
	case graphProblem:
		run.errors = append(run.errors, object{"type": value.kind, "message": value.message, "path": slices.Clone(path)})
		return nil
	case []object:
		items := []any{}
		for i, item := range value {
			items = append(items, run.pick(item, selected, append(path, i)))
		}
		return items
	case object:
		picked := object{}
		for _, selection := range selected {
			field := selection.(*ast.Field)
			picked[field.Alias] = run.pick(run.resolve(value, field), field.SelectionSet, append(path, field.Alias))
		}
		return picked
	}
	return value
}

func (run *graphRun) resolve(parent object, field *ast.Field) any {
	value, known := parent[field.Name]
	if !known {
		return graphProblem{"undefinedField", "Field '" + field.Name + "' doesn't exist"}
	}
	args := map[string]any{}
	for _, arg := range field.Arguments {
		args[arg.Name], _ = arg.Value.Value(run.variables)
	}
	switch resolve := value.(type) {
	case resolver:
		return resolve(args)
	case connection:
		if args["first"] == nil && args["last"] == nil {
			return graphProblem{"MISSING_PAGINATION_BOUNDARIES", "You must provide a `first` or `last` value"}
		}
		return resolve(args)
	}
	return value
}
