package harness

import (
	"errors"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/lanekeeper/lanekeeper/runner/feedback"
)

const beginPatch = "*** Begin Patch"

// section is the part of an apply_patch text that is about one file.
type section struct {
	verb, path, moveTo string
	lines              []string
}

// patchWrites reads the text that the tool apply_patch takes.
func patchWrites(patch string) ([]feedback.Write, error) {
	var writes []feedback.Write
	for _, s := range sections(patch) {
		write := feedback.Write{Path: s.path}
		switch s.verb {
		case "Add":
			var content strings.Builder
			for _, line := range s.lines {
				if text, ok := strings.CutPrefix(line, "+"); ok {
					content.WriteString(text + "\n")
				}
			}
			write.Content = new(content.String())
		case "Delete":
			write.Delete = true
		case "Update":
			write.Edits = hunks(s.lines)
		}
		if s.moveTo != "" {
			writes = append(writes, feedback.Write{Path: s.path, Delete: true})
			write.Path = s.moveTo
		}
		writes = append(writes, write)
	}
	if len(writes) == 0 {
		return nil, errors.New(`the patch names no file: start each with "*** Add File: ", "*** Update File: " or "*** Delete File: "`)
	}
	return writes, nil
}

func sections(patch string) []section {
	all := []section{{}} // the first takes what comes before any file
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		current := &all[len(all)-1]
		marker := strings.TrimSpace(line)
		if current.verb == "Update" && strings.HasPrefix(line, " ") {
			marker = "" // a line of context, whatever it looks like
		}
		switch kind, name, _ := strings.Cut(marker, ":"); kind {
		case "*** Add File", "*** Update File", "*** Delete File":
			all = append(all, section{verb: strings.Fields(kind)[1], path: strings.TrimSpace(name)})
		case "*** Move to":
			current.moveTo = strings.TrimSpace(name)
		default:
			current.lines = append(current.lines, line)
		}
	}
	return all[1:]
}

func hunks(lines []string) []feedback.Edit {
	var edits []feedback.Edit
	var before, after []string
	flush := func() {
		if len(before) == 0 && len(after) > 0 { // whole lines, for the file's end
			after = append(after, "")
		}
		if len(before)+len(after) > 0 {
			edits = append(edits, feedback.Edit{Old: strings.Join(before, "\n"), New: strings.Join(after, "\n")})
		}
		before, after = nil, nil
	}
	for _, line := range lines {
		switch {
		case strings.HasPrefix(line, "*** End Patch"):
			flush()
			return edits
		case strings.HasPrefix(line, "@@"), strings.HasPrefix(line, "***"):
			flush()
		case strings.HasPrefix(line, "-"):
			before = append(before, line[1:])
		case strings.HasPrefix(line, "+"):
			after = append(after, line[1:])
		default:
			line = strings.TrimPrefix(line, " ")
			before, after = append(before, line), append(after, line)
		}
	}
	flush()
	return edits
}

// shellCall passes scripts on, together with the patches that they give to apply_patch.
func shellCall(scripts ...string) (feedback.Call, error) {
	call := feedback.Call{Shell: scripts}
	for _, script := range scripts {
		if script == "" {
			return feedback.Call{}, errors.New("it has no command")
		}
		if strings.Contains(script, beginPatch) {
			call.Writes = append(call.Writes, shellPatches(script)...)
		}
	}
	return call, nil
}

// shellPatches leaves it to the shell to complain of a script or a patch that is malformed.
func shellPatches(script string) []feedback.Write {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil
	}
	var writes []feedback.Write
	dir := "."
	within := func(name string) string {
		if path.IsAbs(name) {
			return name
		}
		return path.Join(dir, name)
	}
	for node := range syntax.Preorder(file) {
		statement, ok := node.(*syntax.Stmt)
		if !ok {
			continue
		}
		command, ok := statement.Cmd.(*syntax.CallExpr)
		if !ok || len(command.Args) == 0 {
			continue
		}
		last := literal(command.Args[len(command.Args)-1].Parts)
		switch path.Base(command.Args[0].Lit()) {
		case "cd":
			dir = within(last)
		case "apply_patch", "applypatch":
			for _, redirect := range statement.Redirs {
				if redirect.Hdoc != nil {
					last = literal(redirect.Hdoc.Parts)
				}
			}
			found, _ := patchWrites(last)
			for _, write := range found {
				write.Path = within(write.Path)
				writes = append(writes, write)
			}
		}
	}
	return writes
}

// literal is a word without its quotes and expansions.
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literal(part.Parts))
		}
	}
	return text.String()
}
