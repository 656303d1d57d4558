package dependencies

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// Encodings in which a package name, being ASCII, reads as decodeText left it.
var asciiEncoding = regexp.MustCompile(`(?i)^(utf-?8|utf-?16(le|be)?|unicode|(us-)?ascii|latin-?1|iso-?8859-\d+|(windows-|cp)125\d)$`)

// decodeXML returns the root element. An element is a map whose entries are its
// child elements and, with an "@" before their names, its attributes.
func decodeXML(text string) (*node, error) {
	if countAll(text, "<", "=") > 2*maxValues {
		return nil, errTooMany
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Entity = xml.HTMLEntity // Maven knows these
	decoder.CharsetReader = func(encoding string, input io.Reader) (io.Reader, error) {
		if !asciiEncoding.MatchString(encoding) {
			return nil, errors.New("save the file as UTF-8")
		}
		return input, nil
	}
	top := &node{}
	err := readElement(decoder, top, 0)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: invalid XML: %s", syntax.Line, syntax.Msg)
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(top.children) != 1 {
		return nil, fmt.Errorf("invalid XML: %d root elements instead of one", len(top.children))
	}
	return top.children[0], nil
}

// readElement fills in an element, up to its end tag.
func readElement(decoder *xml.Decoder, element *node, depth int) error {
	var text strings.Builder
	for {
		line, _ := decoder.InputPos()
		if depth > maxDepth {
			return fmt.Errorf("line %d: %w", line, errTooDeep)
		}
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			child := &node{kind: mapping, key: token.Name.Local, line: line}
			for _, attr := range token.Attr {
				child.children = append(child.children, &node{kind: scalar, key: "@" + attr.Name.Local, text: attr.Value, line: line})
			}
			element.children = append(element.children, child)
			if err := readElement(decoder, child, depth+1); err != nil {
				return err
			}
		case xml.CharData:
			text.Write(token)
		case xml.Directive:
			if strings.Contains(string(token), "[") {
				return fmt.Errorf("line %d: the DOCTYPE declares entities or defaults; write them out", line)
			}
		case xml.EndElement:
			element.text = strings.TrimSpace(text.String())
			return nil
		}
	}
}

// expectRoot checks that an XML file is the kind that its name promises.
func (c *collector) expectRoot(root *node, name string) {
	if !strings.EqualFold(root.key, name) {
		c.failf(root.line, "the root element must be %s, not %s", quote(name), quote(root.key))
	}
}
