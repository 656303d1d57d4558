package manifest

import (
	"path"
	"strings"
)

type format int

const (
	unknownFormat format = iota
	packageJSON
	packageLockJSON
)

type reader struct {
	ecosystem Ecosystem
	parse     func(c *collector, text string)
}

var readers = map[format]reader{
	packageJSON:     {NPM, document(decodeJSON, readPackageJSON)},
	packageLockJSON: {NPM, document(decodeJSON, readPackageLock)},
}

func formatOf(file string) format {
	return map[string]format{"package.json": packageJSON, "package-lock.json": packageLockJSON}[strings.ToLower(path.Base(file))]
}
