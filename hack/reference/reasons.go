package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// reasonsPage has a table for each group of constants. The first line of the group's comment is its heading.
func reasonsPage(source []byte) (*page, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "reason.go", source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	p := newPage("Reasons", "the doc comments in api/reason")
	p.block("Each condition has a reason, which programs may rely on, and a message for people. `kubectl lane status LANE` shows what a lane waits for, and the command that moves it on.")
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST {
			continue
		}
		heading, introduction, _ := strings.Cut(group.Doc.Text(), "\n")
		p.block("## " + strings.TrimSuffix(heading, "."))
		writeHelp(p, strings.TrimSpace(introduction))
		p.table("Reason", "Means that")
		for _, spec := range group.Specs {
			constant := spec.(*ast.ValueSpec)
			name := constant.Names[0].Name
			meaning, ok := strings.CutPrefix(constant.Doc.Text(), name+" means that ")
			if !ok {
				return nil, fmt.Errorf("the doc comment of reason.%s must start with %q", name, name+" means that")
			}
			p.row(code(name), prose(meaning))
		}
	}
	return p, nil
}
