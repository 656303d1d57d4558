package answer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// OpinionInstructions tell a reviewer what to answer.
const OpinionInstructions = "Answer with one JSON object in a fenced block:\n\n" +
	"- `score`: a whole number from 0 to 100, for how ready the change is to ship\n" +
	"- `findings`: a list of at most 20 objects, each with `file`, `line` (a number), `severity` (high, medium or low) " +
	"and `text`, which says what is wrong and what would repair it\n"

// Opinion is one reviewer's judgement of a change.
type Opinion struct {
	Score int32
	// Findings start with the most severe.
	Findings []Finding
}

// Finding is one thing that a reviewer objects to. Only Text is always set.
type Finding struct {
	File     string `json:"file"`
	Line     uint32 `json:"line"`
	Severity string `json:"severity"`
	Text     string `json:"text"`
}

// ranks put a severity that was not asked for beside medium.
var ranks = map[string]int{"critical": -2, "high": -1, "low": 1}

// ParseOpinion takes the last fenced block of JSON in an answer, or else all of it.
func ParseOpinion(answer string) (Opinion, error) {
	if strings.TrimSpace(answer) == "" {
		return Opinion{}, errors.New("it is empty")
	}
	var given struct {
		Score    *int32    `json:"score"`
		Findings []Finding `json:"findings"`
	}
	err := json.Unmarshal([]byte(lastBlock(answer, "json")), &given)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Opinion{}, fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mistyped.Field, "it"), text.Line(mistyped.Value, 40))
	}
	switch {
	case err != nil:
		return Opinion{}, fmt.Errorf("it is not one JSON object, bare or fenced: %w", err)
	case given.Score == nil:
		return Opinion{}, errors.New("it has no score")
	case *given.Score < 0 || *given.Score > 100:
		return Opinion{}, fmt.Errorf("its score of %d is not from 0 to 100", *given.Score)
	}
	v := Opinion{Score: *given.Score}
	for i, f := range given.Findings {
		f.File, f.Severity, f.Text = text.Line(f.File, 256), strings.ToLower(text.Line(f.Severity, 16)), text.Line(f.Text, 1024)
		if f.Text == "" {
			return Opinion{}, fmt.Errorf("finding %d has no text", i+1)
		}
		v.Findings = append(v.Findings, f)
	}
	slices.SortStableFunc(v.Findings, func(a, b Finding) int { return ranks[a.Severity] - ranks[b.Severity] })
	return v, nil
}

// String is one line.
func (f Finding) String() string {
	var b strings.Builder
	if f.Severity != "" {
		fmt.Fprintf(&b, "[%s] ", f.Severity)
	}
	if f.File != "" && f.Line > 0 {
		fmt.Fprintf(&b, "%s:%d: ", f.File, f.Line)
	} else if f.File != "" {
		b.WriteString(f.File + ": ")
	}
	return b.String() + f.Text
}
