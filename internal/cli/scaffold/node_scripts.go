package scaffold

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

type packageJSON struct {
	Scripts        map[string]json.RawMessage `json:"scripts"` // some keep a list of comments there
	PackageManager string                     `json:"packageManager"`
	Engines        json.RawMessage            `json:"engines"`
}

var (
	scriptWord = regexp.MustCompile(`[\w./:@-]+`)
	// scriptRunners are followed by the name of a script.
	scriptRunners = []string{"npm", "run", "run-script", "yarn", "pnpm", "bun", "run-s", "run-p"}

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

// reach gives the text of a script, and of those that it calls.
func (m packageJSON) reach(script string) string { return joined(m.called("run "+script), m.script) }

func whyUnfit(lines string) string {
	for _, reason := range unfit {
		if reason.sign.MatchString(lines) {
			return reason.why
		}
	}
	return ""
}
