// Package junit lists the tests in a JUnit report.
package junit

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/joshdk/go-junit"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Failure is a test that failed, or ended in an error.
type Failure struct{ Name, Message string }

// Failures lists them in the report's order. Its errors quote nothing of the report.
func Failures(report []byte) (failures []Failure, _ error) {
	err := each(report, func(suite junit.Suite, test junit.Test) {
		if failed(test) {
			failures = append(failures, Failure{name(suite, test), message(test)})
		}
	})
	return failures, err
}

// Test is one test case. Group is its class, or else its suite.
type Test struct {
	Group, Name     string
	Failed, Skipped bool
}

// Tests lists them all, as Failures does those that failed.
func Tests(report []byte) (tests []Test, _ error) {
	err := each(report, func(suite junit.Suite, test junit.Test) {
		tests = append(tests, Test{group(suite, test), test.Name, failed(test), test.Status == junit.StatusSkipped})
	})
	return tests, err
}

func failed(test junit.Test) bool {
	return test.Status == junit.StatusFailed || test.Status == junit.StatusError
}

func each(report []byte, visit func(junit.Suite, junit.Test)) error {
	report = unreadable.ReplaceAll([]byte(text.Valid(text.Decode(report))), nil)
	// Node puts tests directly below testsuites, where the library does not look.
	report = bytes.ReplaceAll(report, []byte("<testsuites"), []byte("<testsuite"))
	report = bytes.ReplaceAll(report, []byte("</testsuites"), []byte("</testsuite"))
	if err := checkShape(report); err != nil {
		return err
	}
	suites, err := junit.Ingest(report)
	if err != nil {
		return errors.New("it is not valid XML")
	}
	if len(suites) == 0 {
		return errors.New("it has no testsuite")
	}
	walk(suites, visit)
	return nil
}

// unreadable is what real reports hold and Go's parser refuses: a declared
// encoding, colours, and other control characters.
var unreadable = regexp.MustCompile(`<\?xml\s[^>]*>|(?:\x1b|&#27;|&#x1[bB];)(?:\[[0-9;]*m)?|[\x00-\x08\x0b\x0c\x0e-\x1f]`)

func walk(suites []junit.Suite, visit func(junit.Suite, junit.Test)) {
	for _, suite := range suites {
		for _, test := range suite.Tests {
			visit(suite, test)
		}
		walk(suite.Suites, visit)
	}
}

func group(suite junit.Suite, test junit.Test) string {
	if test.Classname == "" || test.Classname == "test" { // which Node calls every class
		return suite.Name[:min(len(suite.Name), maxSuiteName)]
	}
	return test.Classname
}

func name(suite junit.Suite, test junit.Test) string {
	group := group(suite, test)
	if strings.HasPrefix(test.Name, group) {
		return cmp.Or(test.Name, "(no name)")
	}
	return group + ": " + test.Name
}

func message(test junit.Test) string {
	// Go's converters give every failure the message "Failed".
	if test.Message != "" && test.Message != "Failed" {
		return test.Message
	}
	return strings.TrimSpace(test.Error.Error())
}

// The library keeps a copy of the text for each element around it, so its memory
// grows with size times depth.
const (
	maxElements  = 1_000_000
	maxDepth     = 64
	maxCopied    = 320 << 20
	maxSuiteName = 256
)

func checkShape(report []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(report))
	var elements, depth, copied int64
	for {
		from := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			line, _ := decoder.InputPos()
			return fmt.Errorf("line %d is not valid in XML", line)
		}
		switch token.(type) {
		case xml.StartElement:
			elements, depth = elements+1, depth+1
		case xml.EndElement:
			depth--
		}
		if copied += depth * (decoder.InputOffset() - from); elements > maxElements || depth > maxDepth || copied > maxCopied {
			return fmt.Errorf("it is past the limit of %d elements, %d levels, or %d MiB of size times depth", maxElements, maxDepth, maxCopied>>20)
		}
	}
}
