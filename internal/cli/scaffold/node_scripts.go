package scaffold

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"
)

type packageJSON struct {
	Scripts        map[string]json.RawMessage `json:"scripts"` // some keep a list of comments there
	PackageManager string                     `json:"packageManager"`
	Engines        json.RawMessage            `json:"engines"`
	Workspaces     json.RawMessage            `json:"workspaces"`
}

var (
	scriptWord = regexp.MustCompile(`[\w./:@-]+`)
	// scriptRunners are followed by the name of a script.
	scriptRunners = []string{"npm", "run", "run-script", "yarn", "pnpm", "bun", "run-s", "run-p"}
	interpreters  = []string{"", "node", "sh", "bash", "tsx", "ts-node", "bun", "run"}

	// unfit holds the reasons for which a script, with those that it calls, is no check.
	unfit = []struct {
		sign *regexp.Regexp
		why  string
	}{
		{regexp.MustCompile(`\s--(?:fix|write)(?:\s|$)`), "it would change tracked files"},
		{regexp.MustCompile(`\s--watch(?:All)?(?:\s|$)`), "it would never end"},
		{regexp.MustCompile(`(?m)(?:\|\||;)\s*(?:true|exit 0|echo\b[^&;|\n]*)\s*$`), "it cannot fail"},
		{regexp.MustCompile(`(?m)(?:^|[\s;&])(?:playwright test|cypress (?:run|open)|karma\b|ng test|wdio\b)`), "the image has no browser"},
		{regexp.MustCompile(`(?m)(?:^|[;&]\s*)(?:docker|deno)\b`), "the image has no Docker or Deno"},
	}
	// idle is a script that only prints and exits, as that of npm init does.
	idle = regexp.MustCompile(`^(?:\s*(?:echo\b[^&;|]*|exit \d+|true|:)\s*(?:&&|;|$))*$`)
)

func (m packageJSON) script(name string) (line string) {
	_ = json.Unmarshal(m.Scripts[name], &line) // absent or not text: no script
	if idle.MatchString(line) {
		return ""
	}
	return line
}

// called lists the scripts that some text calls, and those that they call.
func (m packageJSON) called(text string) (names []string) {
	for texts := []string{text}; len(texts) > 0; texts = texts[1:] {
		previous := ""
		for _, word := range scriptWord.FindAllString(texts[0], -1) {
			if strings.HasPrefix(word, "-") {
				continue
			}
			// bun test and bun build are Bun's own.
			own := previous == "bun" && (word == "test" || word == "build")
			for _, name := range []string{word, "pre" + word, "post" + word} {
				if slices.Contains(scriptRunners, previous) && !own && m.script(word) != "" && m.script(name) != "" && !slices.Contains(names, name) {
					names, texts = append(names, name), append(texts, m.script(name))
				}
			}
			// run-s and run-p take several.
			if several := previous == "run-s" || previous == "run-p"; !several || m.script(word) == "" {
				previous = word
			}
		}
	}
	return names
}

// reach follows a script into those that it calls. It returns their text, and the project's own programs that they start.
func (m packageJSON) reach(p *project, script string) (lines string, programs []string) {
	for _, name := range m.called("run " + script) {
		line, previous := m.script(name), ""
		lines += line + "\n"
		for _, word := range scriptWord.FindAllString(line, -1) {
			if (strings.HasPrefix(word, "./") || slices.Contains(interpreters, previous)) && p.has(path.Clean(word)) {
				programs = append(programs, path.Clean(word))
			}
			previous = word
		}
	}
	return lines, programs
}

func whyUnfit(lines string) string {
	for _, reason := range unfit {
		if reason.sign.MatchString(lines) {
			return reason.why
		}
	}
	return ""
}
