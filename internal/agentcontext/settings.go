package agentcontext

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
)

// settingsFormat is a kind of file with a linter's or a formatter's settings.
type settingsFormat struct {
	name *regexp.Regexp
	// heading also has the words that someone would ask with.
	heading string
	// extract keeps what concerns style. Where it is nil, all of the file does.
	extract func(content string) (string, error)
}

var settingsFormats = []settingsFormat{
	{regexp.MustCompile(`^(\.eslintrc(\.(c?js|json|ya?ml))?|eslint\.config\.[cm]?[jt]s)$`), "ESLint: lint rules for JavaScript and TypeScript", nil},
	{regexp.MustCompile(`^(\.prettierrc(\.([cm]?[jt]s|json5?|ya?ml|toml))?|prettier\.config\.[cm]?[jt]s)$`), "Prettier: formatting", nil},
	{regexp.MustCompile(`^package\.json$`), "ESLint and Prettier: lint rules and formatting for JavaScript and TypeScript", packageSettings},
	{regexp.MustCompile(`^pyproject\.toml$`), "pyproject: lint rules and formatting for Python", pythonSettings},
	{regexp.MustCompile(`^\.golangci\.(ya?ml|toml|json)$`), "golangci-lint: lint rules and formatting for Go", nil},
	{regexp.MustCompile(`^\.editorconfig$`), "EditorConfig: formatting, indentation and line endings", nil},
}

var pythonTools = []string{"autopep8", "black", "flake8", "isort", "mypy", "pycodestyle", "pydocstyle", "pylint", "pyright", "ruff", "yapf"}

func formatOf(file string) *settingsFormat {
	for i, format := range settingsFormats {
		if format.name.MatchString(path.Base(file)) {
			return &settingsFormats[i]
		}
	}
	return nil
}

// settings keeps a file as text, since its comments often give the reason for a rule.
func (x *builder) settings(file string) []Passage {
	format, content := formatOf(file), x.read(file)
	var err error
	switch {
	case content == "":
	case len(content) > maxText:
		x.notef("%s was not read: settings are limited to %d KiB a file", file, maxText>>10)
		return nil
	case format.extract != nil:
		content, err = format.extract(content)
	default:
		err = wellFormed(file, content)
	}
	if err != nil {
		x.notef("the settings in %s are malformed: %v", file, err)
		return nil
	}
	return chunks(file, format.heading, content)
}

// wellFormed passes what it has no parser for: scripts, and the JSON that may have comments.
func wellFormed(file, content string) error {
	switch extension := path.Ext(file); {
	case extension == ".yml" || extension == ".yaml":
		return yaml.Unmarshal([]byte(content), new(yaml.Node))
	case extension == ".toml":
		return toml.Unmarshal([]byte(content), new(struct{}))
	case extension == ".json" && !strings.Contains(content, "//") && !strings.Contains(content, "/*"):
		return json.Unmarshal([]byte(content), new(json.RawMessage))
	}
	return nil
}

func packageSettings(content string) (string, error) {
	var settings struct {
		ESLint   json.RawMessage `json:"eslintConfig,omitempty"`
		Prettier json.RawMessage `json:"prettier,omitempty"`
	}
	if err := json.Unmarshal([]byte(content), &settings); err != nil || settings.ESLint == nil && settings.Prettier == nil {
		return "", err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(settings)
	return out.String(), err
}

func pythonSettings(content string) (string, error) {
	var all struct {
		// Each tool has settings of its own shape.
		Tool map[string]any `toml:"tool"`
	}
	if err := toml.Unmarshal([]byte(content), &all); err != nil {
		return "", err
	}
	maps.DeleteFunc(all.Tool, func(name string, _ any) bool { return !slices.Contains(pythonTools, name) })
	if len(all.Tool) == 0 {
		return "", nil
	}
	out, err := toml.Marshal(all)
	return string(out), err
}
