package checks

import "strings"

// statement is a rule, a variable or a directive of a Makefile.
type statement struct {
	// targets are a rule's, and variable is an assignment's.
	targets  []string
	variable string
	// text is the prerequisites, the value or the directive. head is how a variable is set, and when the conditions around it.
	head, text, when string
	recipe           []string
}

var (
	makeAssignment = lazy(`^((?:(?:export|override|define)\s+)*)([^\s:=?+!#]+)\s*([:?+!]{0,3}=)\s*(.*)$`)
	makeReference  = lazy(`\$[({](?:call\s+)?([\w.-]+)|\$\$\{?(\w+)|ifn?def\s+(\w+)`)
	makeExpansion  = lazy(`\$\$|\$\([^()]*\)|\$\{[^{}]*\}`)
	// makeAmbient names the variables that reach Make itself or, without an export, a recipe's programs.
	makeAmbient = lazy(`^(SHELL|\.SHELLFLAGS|\.DEFAULT_GOAL|\.RECIPEPREFIX|(GNU)?MAKEFLAGS|MAKE|PATH|GOFLAGS|NODE_OPTIONS|PYTEST_\w+|PYTHON(PATH|OPTIMIZE)|RUBYOPT)$`)
	// makeWrites finds a command that alters files while the Makefile is read.
	makeWrites = lazy(`\$[({](eval|file)\s|(\$[({]shell\s|!=).*(\b(sed -i|rm|mv|cp|tee|touch|patch|git (checkout|apply))\b|>\s*[^&/\s])`)
)

// maxConditions bounds the text of the conditions around a statement.
const maxConditions = 512

func parseMake(text string) (all []*statement) {
	var (
		open       *statement
		conditions []string
		defining   bool
	)
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		bare := strings.Join(strings.Fields(line), " ")
		if bare == "" || strings.HasPrefix(strings.TrimLeft(bare, "@"), "#") {
			continue
		}
		when := strings.Join(conditions, ";")
		if defining = defining && bare != "endef"; open != nil && (defining || line[0] == '\t') {
			open.recipe = append(open.recipe, when+"\t"+bare)
			continue
		}
		bare, _, _ = strings.Cut(strings.ReplaceAll(bare, `\#`, "\x00"), "#")
		bare = strings.TrimSpace(bare)
		word, rest, _ := strings.Cut(bare, " ")
		s := &statement{text: bare, when: when}
		targets, prerequisites, isRule := strings.Cut(bare, ":")
		switch m := makeAssignment().FindStringSubmatch(bare); {
		case word == "endef":
			continue
		case len(when)+len(bare) > maxConditions && (strings.HasPrefix(word, "if") || word == "else"):
			// As a directive it counts wherever it is.
		case among(word, "ifeq ifneq ifdef ifndef"):
			conditions = append(conditions, bare)
			continue
		case word == "else" && len(conditions) > 0:
			conditions[len(conditions)-1] += " " + bare
			continue
		case word == "endif" && len(conditions) > 0:
			conditions = conditions[:len(conditions)-1]
			continue
		case word == "define":
			s.variable, s.text, defining, open = strings.TrimRight(rest, " :?+="), "", true, s
		case m != nil:
			s.variable, s.head, s.text, open = m[2], m[1]+m[3], m[4], nil
		case isRule && !strings.HasPrefix(bare, "$(eval") && !strings.HasPrefix(bare, "$(shell"):
			prerequisites, inline, _ := strings.Cut(prerequisites, ";")
			s.targets, s.text, open = strings.Fields(targets), strings.TrimSpace(prerequisites), s
			if inline != "" {
				s.recipe = []string{when + "\t" + strings.TrimSpace(inline)}
			}
		}
		all = append(all, s)
	}
	return all
}

func (s *statement) String() string {
	return s.when + "\n" + s.variable + s.head + s.text + "\n" + strings.Join(s.recipe, "\n")
}
