// Package part reads an entry of definedBy that names a part of a file, such as package.json#scripts.test.
package part

import (
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

var formats = map[string]string{
	".json": "json", ".jsonc": "json", ".toml": "toml", ".yaml": "yaml", ".yml": "yaml", ".ini": "ini", ".cfg": "ini", ".xml": "xml",
}

// Format names a file's format by its extension. It is empty for a file that has no parts.
func Format(file string) string { return formats[strings.ToLower(path.Ext(file))] }

// Split cuts an entry at the # that follows the name of a file with parts. Any other # is a character of a path.
func Split(entry string) (files, keys string, ok bool) {
	for i, r := range entry {
		if r == '#' && Format(strings.TrimSpace(entry[:i])) != "" && strings.Count(entry[:i], "{") == strings.Count(entry[:i], "}") {
			return entry[:i], entry[i+1:], true
		}
	}
	return entry, "", false
}

// Validate says what is wrong with an entry, whether it names files or a part of them.
func Validate(entry string) error {
	files, keys, ok := Split(entry)
	segments := strings.Split(keys, ".")
	switch {
	case !ok:
	case keys == "":
		return errors.New("names no part: put keys after the #, as in package.json#scripts.test, or remove it")
	case files != strings.TrimSpace(files) || keys != strings.TrimSpace(keys) || strings.ContainsFunc(keys, invisible):
		return errors.New("has a space or an invisible character beside its keys: write it as package.json#scripts.test")
	case strings.ContainsAny(keys[:1], "/$.") || slices.Contains(segments, "") || strings.ContainsAny(keys, `#[]{}"',\`):
		return errors.New("must name one part by its keys with dots between them, without quotes, brackets or a leading slash, as in pyproject.toml#tool.ruff")
	case slices.ContainsFunc(segments, func(key string) bool { return key != "*" && strings.Contains(key, "*") }):
		return errors.New("can use * only for a whole key, as in package.json#scripts.*")
	}
	return glob.Validate(files)
}

func invisible(r rune) bool { return !unicode.IsPrint(r) }
