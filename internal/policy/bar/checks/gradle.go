package checks

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

var (
	testLibrary = lazy(`junit|testng|assertj|hamcrest|truth|mockito|opentest`)
	// gradleDisarms matches a statement that can keep tests from running or counting, wherever it stands.
	gradleDisarms = lazy(`\b(ignoreFailures|onlyIf|startParameter|taskGraph|setEnabled|dependencySubstitution|includeBuild)\b|\benabled = [^t]|apply \(? ?from`)
	// gradleTests matches a statement, or the head of a block, that is about tests or a check.
	gradleTests    = lazy(`\b(test|check|Test|\w+Test|compileTest\w+|useJUnit\w*|useTestNG|jacocoTestCoverageVerification|checkstyle|spotless|detekt)\b`)
	gradleHarmless = lazy(`^(dependencies|plugins|reports)$|^(import|id|alias|\w*([iI]mplementation|[aA]pi|Only)) |` +
		`^(test \. )?(testLogging|maxHeapSize|maxParallelForks|toolVersion|description)\b`)
)

// block is what a statement takes from the blocks around it.
type block struct {
	// heads is a digest of theirs.
	heads           string
	tests, harmless bool
}

func (b block) enter(line string) block {
	disarms := gradleDisarms().MatchString(line)
	return block{
		heads:    digest.Hex(32, b.heads+line),
		tests:    b.tests || disarms || gradleTests().MatchString(line),
		harmless: !disarms && (b.harmless || gradleHarmless().MatchString(line)),
	}
}

// gradle sees the statements about tests.
func gradle(s source, f facts) error {
	var words []string
	open := []block{{}}
	end := func() {
		if len(words) == 0 {
			return
		}
		line := strings.Join(words, " ")
		switch around := open[len(open)-1]; {
		case words[0] == "include" && strings.Contains(s.path, "settings.gradle"):
			for _, word := range words {
				if word[0] == '"' {
					f.add(lost, "its projects", strings.Trim(word, `":`))
				}
			}
		case slices.Contains(words, "files") && testLibrary().MatchString(line):
			f.add(gained, "the source of a test library", line)
		default:
			if b := around.enter(line); b.tests && !b.harmless {
				f.add(altered, "what it says about tests", around.heads+line)
			}
		}
		words = nil
	}
	for _, t := range tokens(s.text) {
		switch {
		case t == "{":
			open, words = append(open, open[len(open)-1].enter(strings.Join(words, " "))), nil
		case t == "}":
			end()
			open = open[:max(len(open)-1, 1)]
		case t != "\n" && t != ";":
			words = append(words, t)
		case len(words) > 0 && !among(words[len(words)-1], ", ( ="):
			end()
		}
	}
	end()
	return nil
}
