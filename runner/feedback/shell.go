package feedback

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// shell reads a script for the writes and installs that it plainly makes. Nothing is run.
type shell struct {
	plan *plan
	// dir is empty once it cannot be told.
	dir   string
	depth int
}

const (
	maxScriptSize = 1 << 20
	// maxShellDepth bounds sh -c within sh -c.
	maxShellDepth = 4
)

func (s *shell) script(source string) {
	if len(source) > maxScriptSize || s.depth > maxShellDepth {
		return
	}
	// A shell runs the lines before one that it cannot parse.
	for stmt, err := range syntax.NewParser().StmtsSeq(strings.NewReader(source)) {
		if err != nil {
			return
		}
		s.statement(stmt)
	}
}

// fork returns a shell whose cd does not affect this one.
func (s *shell) fork() *shell { return new(*s) }

func (s *shell) statements(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		s.statement(stmt)
	}
}

func (s *shell) statement(stmt *syntax.Stmt) {
	if stmt.Background {
		s = s.fork()
	}
	s.redirect(stmt)
	switch cmd := stmt.Cmd.(type) {
	case nil, *syntax.FuncDecl: // where a function is called from, if at all, is not known
	case *syntax.Block:
		s.statements(cmd.Stmts)
	case *syntax.Subshell:
		s.fork().statements(cmd.Stmts)
	case *syntax.BinaryCmd:
		s.binary(cmd)
	case *syntax.CallExpr:
		s.fork().within(cmd)
		s.command(wordsOf(cmd.Args))
	default:
		s.perhaps(func(branch *shell) { branch.within(cmd) })
	}
}

func (s *shell) binary(cmd *syntax.BinaryCmd) {
	switch cmd.Op {
	case syntax.AndStmt:
		s.statement(cmd.X)
		s.statement(cmd.Y)
	case syntax.OrStmt:
		s.statement(cmd.X)
		s.perhaps(func(branch *shell) { branch.statement(cmd.Y) })
	default:
		s.fork().statement(cmd.X)
		s.fork().statement(cmd.Y)
	}
}

// perhaps reads something that may not run. If it changes directory, the directory is unknown afterwards.
func (s *shell) perhaps(read func(*shell)) {
	branch := s.fork()
	if read(branch); branch.dir != s.dir {
		s.dir = ""
	}
}

// within reads the statements inside a node.
func (s *shell) within(node syntax.Node) {
	syntax.Walk(node, func(inner syntax.Node) bool {
		switch inner := inner.(type) {
		case *syntax.Stmt:
			s.perhaps(func(branch *shell) { branch.statement(inner) })
		case *syntax.CmdSubst:
			s.fork().statements(inner.Stmts)
		default:
			return true
		}
		return false
	})
}

func (s *shell) redirect(stmt *syntax.Stmt) {
	for _, r := range stmt.Redirs {
		var content *string
		switch r.Op {
		case syntax.RdrOut, syntax.RdrClob, syntax.RdrAll:
			if r.N == nil {
				content = hereDocument(stmt)
			}
		case syntax.AppOut, syntax.AppAll:
		default:
			continue
		}
		if name, known := s.locate(wordOf(r.Word), true); known {
			s.plan.write(name, content)
		}
	}
}

// hereDocument returns what "cat <<EOF" prints, which is how agents like to write a file.
func hereDocument(stmt *syntax.Stmt) *string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) != 1 || call.Args[0].Lit() != "cat" {
		return nil
	}
	for _, r := range stmt.Redirs {
		if r.Op != syntax.Hdoc || r.Hdoc == nil {
			continue
		}
		quoted := r.Word.Lit() == ""
		if body := r.Hdoc.Lit(); body != "" && (quoted || !strings.Contains(body, `\`)) {
			return &body
		}
	}
	return nil
}

// locate resolves a word, if it plainly names one path.
func (s *shell) locate(w word, followLast bool) (string, bool) {
	if !w.literal || w.text == "" || s.dir == "" && !path.IsAbs(w.text) {
		return "", false
	}
	return resolve(join(s.dir, w.text), followLast), true
}

// chdir is logical, as cd is: ".." undoes a link.
func (s *shell) chdir(w word) {
	if _, known := s.locate(w, false); known && w.text != "-" {
		s.dir = path.Clean(join(s.dir, w.text))
	} else {
		s.dir = ""
	}
}

// word is an argument without its quotes.
type word struct {
	// text is "$" if it depends on a variable or a command.
	text string
	// literal is not set for that, nor for a pattern.
	literal bool
}

func wordsOf(args []*syntax.Word) []word {
	words := make([]word, len(args))
	for i, arg := range args {
		words[i] = wordOf(arg)
	}
	return words
}

func wordOf(w *syntax.Word) word {
	unknown, literal := word{text: "$"}, true
	for i, part := range w.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if strings.Contains(part.Value, "{") || i == 0 && strings.HasPrefix(part.Value, "~") {
				return unknown
			}
			literal = literal && !strings.ContainsAny(part.Value, "*?[")
		case *syntax.SglQuoted:
		case *syntax.DblQuoted:
			for _, inner := range part.Parts {
				if _, plain := inner.(*syntax.Lit); !plain {
					return unknown
				}
			}
		default:
			return unknown
		}
	}
	fields, err := expand.Fields(&expand.Config{}, w) // with no way to read directories, it leaves patterns alone
	if err != nil || len(fields) != 1 {
		return unknown
	}
	return word{text: fields[0], literal: literal}
}
