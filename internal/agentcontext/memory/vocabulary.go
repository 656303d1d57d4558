package memory

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/bm25"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxUsages   = 8
	maxSentence = 400
)

// usage is a sentence that shows what a term means.
type usage struct{ term, sentence string }

var (
	codeBlock = regexp.MustCompile("(?s)```.*?(?:```|$)")
	sentence  = regexp.MustCompile(`(?m).+?(?:[.!?](?:[ \t]|$)|[。！？]|$)`)
	// termForms capture a term. Definitions come first, so that they outlast the bound.
	termForms = []*regexp.Regexp{
		regexp.MustCompile("(?i)^(?:an? |the )?[\"“`]?([\\pL\\d-]+(?: [\\pL\\d-]+){0,2})[\"”`]? (?:means|stands for|refers to|is short for|is our (?:word|name|term) for) "),
		regexp.MustCompile("(?i)\\b(?:we call (?:it|this|that|them|these)|is called|are called|known as) (?:an? |the )?[\"“`]?([\\pL\\d-]+)"),
		regexp.MustCompile(`^[「『]?([^、。「」『』]{1,20}?)[」』]?とは.+(?:こと|意味|指|略)`),
		regexp.MustCompile(`[「『]([^「」『』]{1,20})[」』]と(?:呼|い[うい]|言[うい])`),
		regexp.MustCompile("`([^`]{2,60})`"),
	}
)

// usages finds the terms that people defined or put in backticks. A term and a sentence each count once.
func usages(said []string) (found []usage) {
	sentences := sentence.FindAllString(codeBlock.ReplaceAllString(strings.Join(said, "\n"), "\n"), -1)
	for _, form := range termForms {
		for _, s := range sentences {
			match := form.FindStringSubmatch(strings.TrimSpace(s))
			if match == nil || len(found) == maxUsages {
				continue
			}
			u := usage{strings.ToLower(match[1]), text.Line(s, maxSentence)}
			known := slices.ContainsFunc(found, func(f usage) bool { return f.term == u.term || f.sentence == u.sentence })
			if !known && bm25.Words(u.term) > 0 && !strings.Contains(u.term, "[redacted]") {
				found = append(found, u)
			}
		}
	}
	return found
}
