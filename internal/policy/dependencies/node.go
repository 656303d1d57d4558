package dependencies

type kind uint8

const (
	null kind = iota
	scalar
	list
	mapping
)

func (k kind) String() string {
	return [...]string{"null", "a string", "a list", "a map"}[k]
}

// node is a value in a JSON, YAML or TOML document. Unlike a decoded struct or
// map it matches keys exactly and keeps every one of a repeated key, so a
// second "dependencies" or a "Dependencies" cannot cover up the first.
type node struct {
	kind     kind
	line     int
	key      string
	text     string
	children []*node
}

// at returns every value at a path of keys. "*" stands for any key or list item.
func (n *node) at(path ...string) []*node {
	if len(path) == 0 {
		return []*node{n}
	}
	var found []*node
	for _, child := range n.children {
		if path[0] == "*" || n.kind == mapping && child.key == path[0] {
			found = append(found, child.at(path[1:]...)...)
		}
	}
	return found
}

// get returns the text under a key. The last one wins, as in package managers.
func (n *node) get(key string) string {
	text := ""
	for _, child := range n.children {
		if child.key == key {
			text = child.text
		}
	}
	return text
}

// expect reports whether n is of kind k. Any other kind but null is an error.
func (c *collector) expect(n *node, k kind) bool {
	if n.kind != k && n.kind != null {
		what := "this value"
		if n.key != "" {
			what = quote(n.key)
		}
		c.failf(n.line, "%s must be %s, not %s", what, k, n.kind)
	}
	return n.kind == k
}

// fields returns the entries of the maps at a path.
func (c *collector) fields(n *node, path ...string) []*node {
	return c.childrenOf(mapping, n.at(path...))
}

// items returns the items of the lists at a path.
func (c *collector) items(n *node, path ...string) []*node {
	return c.childrenOf(list, n.at(path...))
}

func (c *collector) childrenOf(k kind, parents []*node) []*node {
	var children []*node
	for _, parent := range parents {
		if c.expect(parent, k) {
			children = append(children, parent.children...)
		}
	}
	return children
}

// text returns the text of a value that must be a scalar.
func (c *collector) text(n *node) string {
	c.expect(n, scalar)
	return n.text
}

// addNamed records a lockfile entry that gives its package under "name".
func (c *collector) addNamed(entry *node) {
	if entry.get("name") == "" {
		c.failf(entry.line, "a package has no name; regenerate the lockfile")
	}
	for _, name := range entry.at("name") {
		c.add(name.text)
	}
}

// document turns a reader of a decoded document into a reader of text.
func document(decode func(string) (*node, error), read func(*collector, *node)) func(*collector, string) {
	return func(c *collector, text string) {
		root, err := decode(text)
		switch {
		case err != nil:
			c.failf(0, "%v", err)
		case root.kind != mapping:
			c.failf(root.line, "the top level must be a map, not %s", root.kind)
		default:
			read(c, root)
		}
	}
}
