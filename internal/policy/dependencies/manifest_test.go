package dependencies

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// sample is a file with the names it holds and a part of its first doubt, or a part of its error.
type sample struct {
	name, path, text         string
	want, wantErr, wantDoubt string
}

func allSamples() map[Ecosystem][]sample {
	return map[Ecosystem][]sample{
		NPM: slices.Concat(npmSamples, bunSamples, denoSamples), PyPI: slices.Concat(pythonSamples, setupPySamples, condaSamples),
		Go: goSamples, Cargo: cargoSamples,
		Maven: slices.Concat(pomSamples, gradleSamples), RubyGems: rubySamples,
		Composer: composerSamples, NuGet: nugetSamples,
	}
}

func (s sample) check(t *testing.T, e Ecosystem) {
	t.Helper()
	got, err := Parse(s.path, []byte(s.text))
	if s.wantErr != "" {
		if err == nil || !strings.Contains(err.Error(), s.wantErr) || got != nil {
			t.Fatalf("Parse() = %v, %v; want an error with %q", got, err, s.wantErr)
		}
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	doubts := Read(s.path, []byte(s.text)).Doubts
	if (doubts == nil) != (s.wantDoubt == "") || doubts != nil && !strings.Contains(doubts[0].Why, s.wantDoubt) {
		t.Errorf("the doubts are %q, want %q", doubts, s.wantDoubt)
	}
	var want []Dependency
	for name := range strings.FieldsSeq(s.want) {
		want = append(want, Dependency{e, name})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("Parse() (-want +got):\n%s", diff)
	}
}

func TestParse(t *testing.T) {
	encoded := func(e encoding.Encoding) func(string) string {
		return func(s string) string {
			text, err := e.NewEncoder().String(s)
			if err != nil {
				t.Fatal(err)
			}
			return text
		}
	}
	saved := map[string]func(string) string{
		"plain":            strings.Clone,
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"no final newline": func(s string) string { return strings.TrimRight(s, "\n") },
		"BOM":              encoded(unicode.UTF8BOM),
		"UTF-16LE":         encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":         encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	}
	for e, samples := range allSamples() {
		for _, s := range samples {
			for form, save := range saved {
				text := save(s.text)
				t.Run(fmt.Sprint(e, "/", s.name, "/", form), func(t *testing.T) {
					sample{path: "a/b/" + s.path, text: text, want: s.want, wantErr: s.wantErr, wantDoubt: s.wantDoubt}.check(t, e)
				})
			}
		}
	}
}

func TestLimits(t *testing.T) {
	nest := func(opener, closer string, n int) string {
		return strings.Repeat(opener, n) + strings.Repeat(closer, n)
	}
	var aliases, properties strings.Builder
	for i := range 40 {
		fmt.Fprintf(&aliases, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
		fmt.Fprintf(&properties, "<p%d>${p%d}${p%[2]d}</p%[1]d>", i+1, i)
	}
	pomUsing := func(properties, artifact string) string {
		return "<project><properties>" + properties + "</properties><parent><artifactId>" + artifact + "</artifactId></parent></project>"
	}
	for _, s := range []sample{
		{name: "unknown file", path: "README.md", wantErr: "not a known"},
		{name: "size", path: "go.sum", text: strings.Repeat("\n", MaxSize+1), wantErr: "larger than 64 MiB"},
		{name: "go.mod size", path: "go.mod", text: strings.Repeat(" ", maxGoSize+1), wantErr: "larger than 16 MiB"},
		{name: "go.mod lines", path: "go.mod", text: strings.Repeat("\n", maxGoLines+1), wantErr: "more than 100000 lines"},
		{name: "UTF-16 with no mark", path: "Gemfile", text: "g\x00e\x00m\x00", wantErr: "save it as UTF-8"},
		{name: "name", path: "requirements.txt", text: strings.Repeat("a", maxName+1), wantErr: "longer than 512"},
		{name: "JSON at the depth", path: "package.json", text: `{"a":` + nest("[", "]", maxDepth) + "}"},
		{name: "JSON depth", path: "package.json", text: `{"a":` + nest("[", "]", maxDepth+1) + "}", wantErr: "levels deep"},
		{name: "YAML depth", path: "pnpm-lock.yaml", text: "a: " + nest("[", "]", 200), wantErr: "levels deep"},
		{name: "TOML depth", path: "Cargo.toml", text: "a = " + nest("[", "]", 200), wantErr: "levels deep"},
		{name: "TOML key depth", path: "Cargo.toml", text: strings.Repeat("a.", 200) + "a = 1", wantErr: "levels deep"},
		{name: "XML depth", path: "pom.xml", text: nest("<a>", "</a>", 200), wantErr: "levels deep"},
		{name: "Gradle depth", path: "build.gradle", text: nest("{", "}", 200), wantErr: "levels deep"},
		{name: "Python depth", path: "setup.py", text: nest("(", ")", 200), wantErr: "levels deep"},
		{name: "doubts", path: "Gemfile", text: strings.Repeat("gem x\n", maxDoubts+1), wantErr: "more than 10000 places"},
		{name: "YAML values", path: "pnpm-lock.yaml", text: "a: [" + strings.Repeat("1,", maxValues) + "]", wantErr: "values"},
		{name: "TOML values", path: "uv.lock", text: "a = [" + strings.Repeat("1,", maxValues) + "]", wantErr: "values"},
		{name: "alias growth", path: "pnpm-lock.yaml", text: "a0: &a0 x\n" + aliases.String(), wantErr: "aliases expand too far"},
		{name: "alias cycle", path: "pnpm-lock.yaml", text: "a: &a [*a]", wantErr: "levels deep"},
		{name: "property growth", path: "pom.xml", text: pomUsing("<p0>x</p0>"+properties.String(), "${p40}"), wantErr: "expands too far"},
		{name: "property cycle", path: "pom.xml", text: pomUsing("<a>${a}</a>", "${a}"), wantErr: "expands too far"},
		{name: "patches", path: "package.json", text: `{"dependencies":{"a":"` + strings.Repeat("patch:a@", 9) + `1"}}`, wantErr: "patched more than"},
	} {
		t.Run(s.name, func(t *testing.T) { s.check(t, NPM) })
	}
}

func TestRecognized(t *testing.T) {
	for want, paths := range map[bool]string{
		true: `package.json a/b/PACKAGE.JSON npm-shrinkwrap.json go.work.sum requirements-dev.in dev-requirements.txt
			Requirements/base.txt requirements/a/b.in constraints.txt cargo.TOML settings.gradle.kts gradle/libs.versions.toml
			gradle/dependency-locks/compile.lockfile gemfiles/rails7.gemfile Gemfile-custom App.vbproj Directory.Build.targets`,
		false: `package.json.bak mypackage.json package.json/readme requirements.md notes.txt requirements/notes.md
			.gradle gradle.properties docs/meta.yaml gemfile_parser.rb run.lockfile app.props`,
	} {
		for path := range strings.FieldsSeq(paths) {
			if got := Recognized(path); got != want {
				t.Errorf("Recognized(%q) = %v", path, got)
			}
		}
	}
}

func TestRuleMatching(t *testing.T) {
	for _, tt := range []struct {
		dep           Dependency
		matches, miss string
	}{
		{Dependency{NPM, "moment"}, "moment Moment", "moment-timezone @types/moment"},
		{Dependency{NPM, "@types/moment"}, "@types/moment", "moment"},
		{Dependency{NPM, "lodash.get"}, "lodash.get", "lodash-get lodash"},
		{Dependency{Go, "example.com/a/b/v2"}, "example.com/A/b example.com/a/b/v2", "b example.com/a example.com/a/b/v3"},
		{Dependency{Go, "example.com/a/b"}, "example.com/a/b", "example.com/a/b/v2"},
		{Dependency{Go, "gopkg.in/yaml.v3"}, "gopkg.in/yaml gopkg.in/yaml.v3", "gopkg.in/yaml.v2"},
		{Dependency{PyPI, "ruamel-yaml"}, "Ruamel.YAML ruamel__yaml", "ruamelyaml ruamel"},
		{Dependency{PyPI, "requests"}, "Requests", "request"},
		{Dependency{Cargo, "serde-json"}, "serde_json", "serde"},
		{Dependency{Maven, "org.x:core"}, "org.x:core core", "org.x org.y:core"},
		{Dependency{Maven, "org.x:core_2.13"}, "core core_2.13 org.x:core", "core_2.12"},
		{Dependency{Maven, "org.x:org.x.gradle.plugin"}, "org.x", "plugin"},
		{Dependency{RubyGems, "rest-client"}, "rest-client", "rest_client"},
		{Dependency{Composer, "acme/log"}, "Acme/Log", "log"},
		{Dependency{NuGet, "newtonsoft.json"}, "Newtonsoft.Json", "Newtonsoft"},
	} {
		for want, rules := range map[bool]string{true: tt.matches, false: tt.miss} {
			for rule := range strings.FieldsSeq(rules) {
				if got := slices.Contains(tt.dep.Keys(), RuleKey(tt.dep.Ecosystem, rule)); got != want {
					t.Errorf("rule %q matches %v = %v", rule, tt.dep, got)
				}
			}
		}
	}
}
