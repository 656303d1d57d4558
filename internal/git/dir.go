package git

import (
	"os"
	"path/filepath"
	"strings"
)

// path is that of a file in the git directory.
func (r *Repo) path(name string) string { return filepath.Join(filepath.Dir(r.index), name) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// write replaces a file of the git directory.
func (r *Repo) write(name, content string) error {
	if err := os.MkdirAll(filepath.Dir(r.path(name)), 0o775); err != nil {
		return err
	}
	return os.WriteFile(r.path(name), []byte(content), 0o664)
}

// configure adds sections to the git directory's configuration.
func (r *Repo) configure(sections string) error {
	config, err := os.ReadFile(r.path("config"))
	if err != nil {
		return err
	}
	return r.write("config", string(config)+sections)
}

// quoteValue spells a value for a configuration file.
func quoteValue(value string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(value) + `"`
}

// quoteWord spells a word for a shell.
func quoteWord(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// withScratchIndex returns the same repository with an empty index of its own.
func (r *Repo) withScratchIndex() (_ *Repo, index string, cleanup func(), err error) {
	scratch, err := os.MkdirTemp(filepath.Dir(r.index), "index")
	if err != nil {
		return nil, "", nil, err
	}
	index = filepath.Join(scratch, "index")
	return r.with([]string{"GIT_INDEX_FILE=" + index}, nil), index, func() { _ = os.RemoveAll(scratch) }, nil
}
