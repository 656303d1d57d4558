package checks

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxNesting keeps the parser, which recurses, within its stack.
const maxNesting = 20000

// parseShell gives nil for what is no shell script.
func parseShell(text string) *syntax.File {
	if len(text) > 1<<20 || strings.Count(text, "(")+strings.Count(text, "{") > maxNesting {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	return file
}

// shell follows each command of a script, whatever the conditions around it.
func (w *walker) shell(dir, text string) {
	if !w.first("shell", dir, text) {
		return
	}
	file := parseShell(text)
	if file == nil {
		// The words may still name a tool or a script.
		w.unknown = true
		for line := range strings.Lines(text) {
			w.run(dir, strings.Fields(line))
		}
		return
	}
	w.statements(dir, file.Stmts)
}

func (w *walker) statements(dir string, statements []*syntax.Stmt) {
	visit := func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Subshell:
			w.statements(dir, n.Stmts)
			return false
		case *syntax.CmdSubst:
			w.statements(dir, n.Stmts)
			return false
		case *syntax.Assign:
			if n.Name != nil && n.Value != nil {
				w.assign(dir, n.Name.Value, w.expand(n.Value.Parts))
			}
		case *syntax.CallExpr:
			var args []string
			for _, word := range n.Args {
				text := w.expand(word.Parts)
				if _, splits := word.Parts[0].(*syntax.ParamExp); splits {
					args = append(args, strings.Fields(text)...)
				} else {
					args = append(args, text)
				}
			}
			if len(args) < 2 || !among(args[0], "cd pushd") {
				w.run(dir, args)
			} else if to := path.Join(dir, args[len(args)-1]); w.isDir(to) && !strings.Contains(args[len(args)-1], unknownText) {
				dir = to
			}
		}
		return true
	}
	for _, statement := range statements {
		syntax.Walk(statement, visit)
	}
}

// unknownText stands for what only running the command would tell.
const unknownText = "$_"

// maxWord bounds what variables that name each other can grow to.
const maxWord = 64 << 10

func (w *walker) expand(parts []syntax.WordPart) string {
	var b strings.Builder
	for _, part := range parts {
		text := unknownText
		switch p := part.(type) {
		case *syntax.Lit:
			text = p.Value
		case *syntax.SglQuoted:
			text = p.Value
		case *syntax.DblQuoted:
			text = w.expand(p.Parts)
		case *syntax.ParamExp:
			if p.Param != nil && w.vars[p.Param.Value] != "" {
				text = w.vars[p.Param.Value]
			} else if p.Exp != nil && p.Exp.Word != nil {
				text = w.expand(p.Exp.Word.Parts)
			}
		}
		if b.WriteString(text); b.Len() > maxWord {
			return unknownText
		}
	}
	return b.String()
}

// assign also follows the files in a variable such as NODE_OPTIONS.
func (w *walker) assign(dir, name, text string) {
	w.vars[name] = text
	w.options(dir, strings.Fields(text))
}
