// Package coverage counts what a test run covered, from a report in LCOV,
// Cobertura, Clover, JaCoCo or Go's format.
package coverage

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

var errFormat = errors.New("it is not in LCOV, Cobertura, Clover, JaCoCo or Go's format")

// Parse tells the format by the content. It counts statements in Go's profiles,
// and lines in the others. Its errors quote nothing of the report.
func Parse(data []byte) (protocol.Coverage, error) {
	report := text.Valid(text.Decode(data))
	parse := parseLCOV
	switch start := strings.TrimSpace(report); {
	case start == "":
		return protocol.Coverage{}, errors.New("it is empty")
	case strings.HasPrefix(start, "<"):
		parse = parseXML
	case strings.HasPrefix(start, "mode:"):
		parse = parseGo
	}
	coverage, err := parse(report)
	switch {
	case err != nil:
		return protocol.Coverage{}, err
	case coverage.Total == 0:
		return protocol.Coverage{}, errors.New("it measures no code")
	case coverage.Covered > coverage.Total:
		return protocol.Coverage{}, errors.New("it covers more lines than it has")
	}
	return coverage, nil
}

// tally holds the lines or blocks of each file. One that is listed several times
// counts once, and is covered if any listing says so.
type tally map[string]map[string]unit

type unit struct {
	size    int32
	covered bool
}

func (t tally) add(file, place string, size int32, covered bool) {
	if t[file] == nil {
		t[file] = map[string]unit{}
	}
	t[file][place] = unit{size, covered || t[file][place].covered}
}

func (t tally) sum() (c protocol.Coverage) {
	for _, units := range t {
		for _, u := range units {
			c.Total += int64(u.size)
			if u.covered {
				c.Covered += int64(u.size)
			}
		}
	}
	return c
}

// numbers reads numbers, and remembers whether one was not.
type numbers struct{ bad bool }

// size is small enough that no sum overflows.
func (n *numbers) size(s string) int32 {
	value, err := strconv.ParseUint(strings.TrimSpace(s), 10, 31)
	n.bad = n.bad || err != nil
	return int32(value)
}

// hit reads how often something ran, which some tools write as 1e+21.
func (n *numbers) hit(s string) bool {
	value, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	n.bad = n.bad || err != nil || math.IsNaN(value)
	return value > 0
}

func malformed(format string, line int) error {
	return fmt.Errorf("line %d is not valid in %s", line, format)
}
