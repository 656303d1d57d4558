package coverage

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	maxDepth = 64
	// maxName bounds what is copied for each file of a report.
	maxName = 4096
)

type element xml.StartElement

func (e element) attr(name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}

// scope is an open element, and the source file or package that it lies in.
type scope struct{ element, file string }

type xmlReport struct {
	numbers
	lines tally
	// stated is the report's own total, which counts only if it lists no lines.
	stated protocol.Coverage
}

// parseXML tells JaCoCo by its root element. Cobertura and Clover share theirs, and differ below it.
func parseXML(report string) (protocol.Coverage, error) {
	decoder := xml.NewDecoder(strings.NewReader(report))
	// Names need only be told apart, so the declared encoding does not matter.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	r, open := xmlReport{lines: tally{}}, []scope{{}}
	var visit func(parent scope, e element) (file string)
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		line, _ := decoder.InputPos()
		if err != nil {
			return protocol.Coverage{}, malformed("XML", line)
		}
		switch token := token.(type) {
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.StartElement:
			switch name := token.Name.Local; {
			case len(open) == 1 && name == "coverage":
				visit = r.cobertura
			case len(open) == 1 && name == "report":
				visit = r.jacoco
			case len(open) == 1:
				return protocol.Coverage{}, errFormat
			case len(open) == 2 && open[1].element == "coverage" && name == "project":
				visit = r.clover
			}
			file := visit(open[len(open)-1], element(token))
			if r.bad {
				return protocol.Coverage{}, malformed("Cobertura, Clover or JaCoCo", line)
			}
			if open = append(open, scope{token.Name.Local, file}); len(open) > maxDepth || len(file) > maxName {
				return protocol.Coverage{}, fmt.Errorf("line %d is past the limit of %d levels, or of %d bytes for a name", line, maxDepth, maxName)
			}
		}
	}
	if len(r.lines) == 0 {
		return r.stated, nil
	}
	return r.lines.sum(), nil
}

// cobertura lists a line under its method and again under its class, and a file may hold several classes.
func (r *xmlReport) cobertura(parent scope, e element) (file string) {
	switch name := e.Name.Local; {
	case name == "coverage" && e.attr("lines-valid") != "":
		r.stated = protocol.Coverage{Covered: int64(r.size(e.attr("lines-covered"))), Total: int64(r.size(e.attr("lines-valid")))}
	case name == "class":
		return e.attr("filename")
	case name == "line" && parent.element == "lines":
		r.size(e.attr("number"))
		r.lines.add(parent.file, e.attr("number"), 1, r.hit(e.attr("hits")))
	}
	return parent.file
}

// clover leaves out the lines that declare a method, as its own totals do, and the tests' own code.
func (r *xmlReport) clover(parent scope, e element) (file string) {
	switch name := e.Name.Local; {
	case name == "project":
		return "/"
	case parent.file == "": // in testproject
	case name == "package", name == "file":
		return parent.file + "/" + cmp.Or(e.attr("path"), e.attr("name"))
	case name == "line" && e.attr("type") != "method":
		r.size(e.attr("num"))
		// A condition may have only a count for each outcome.
		covered := r.hit(cmp.Or(e.attr("count"), e.attr("truecount"))) || e.attr("count") == "" && r.hit(e.attr("falsecount"))
		r.lines.add(parent.file, e.attr("num"), 1, covered)
	case name == "metrics" && parent.element == "project" && e.attr("statements") != "":
		r.stated = protocol.Coverage{Covered: int64(r.size(e.attr("coveredstatements"))), Total: int64(r.size(e.attr("statements")))}
	}
	return parent.file
}

// jacoco takes a line to be covered if one of its instructions is. Its DTD makes the counts optional.
func (r *xmlReport) jacoco(parent scope, e element) (file string) {
	switch name := e.Name.Local; {
	case name == "group", name == "package", name == "sourcefile":
		return parent.file + "/" + e.attr("name")
	case name == "line" && parent.element == "sourcefile":
		r.size(e.attr("nr"))
		r.lines.add(parent.file, e.attr("nr"), 1, e.attr("ci") != "" && r.hit(e.attr("ci")))
	case name == "counter" && parent.element == "report" && e.attr("type") == "LINE":
		covered := int64(r.size(e.attr("covered")))
		r.stated = protocol.Coverage{Covered: covered, Total: covered + int64(r.size(e.attr("missed")))}
	}
	return parent.file
}
