package policy

import (
	"maps"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
)

type files = map[string]string

const (
	passes = "passes"
	asks   = "asks for a sign-off"
	denied = "is denied"
	fails  = "fails as unreadable"
)

// outcomeOf judges the base with some files written over it. In those, "old => new" is an edit.
func outcomeOf(t *testing.T, p *Policy, base, written files) (string, Verdict) {
	t.Helper()
	tree := maps.Clone(base)
	for name, content := range written {
		if old, now, edit := strings.Cut(content, " => "); edit {
			if content = strings.Replace(base[name], old, now, 1); content == base[name] {
				t.Fatalf("%s has no %q", name, old)
			}
		}
		tree[name] = content
	}
	entry := func(content string) git.Entry {
		if target, link := strings.CutPrefix(content, "-> "); link {
			return git.Entry{Mode: git.ModeSymlink, ID: target}
		}
		return file(content)
	}
	var changes []git.Change
	for name, content := range tree {
		c := git.Change{Path: name, New: entry(content)}
		if old, had := base[name]; had {
			c.Old = entry(old)
		}
		changes = append(changes, c)
	}
	verdict, err := p.Judge(changes, nil, readID)
	switch {
	case err != nil:
		t.Fatal(err)
	case len(verdict.Violations) > 0 && verdict.Violations[0].Rule == RuleReadableManifests:
		return fails, verdict
	case len(verdict.Violations) > 0:
		return denied, verdict
	case len(verdict.Doubts) > 0:
		return asks, verdict
	}
	return passes, verdict
}

func TestJudgeWhatTheChangeAdds(t *testing.T) {
	type edit struct{ file, content, want string }
	pom := func(body string) string { return "<project>" + body + "</project>" }
	const inherits = "<parent><groupId>g</groupId><artifactId>top</artifactId><version>4</version></parent>" +
		"<dependencies><dependency><groupId>g</groupId><artifactId>${driver}</artifactId></dependency></dependencies>"
	guarding := compile(t, Rules{Forbid: []Forbid{{Name: "r", Dependencies: []string{"banned"}}}})
	elsewhere := compile(t, Rules{Forbid: []Forbid{{Name: "r", Dependencies: []string{"cargo:banned"}}}})

	for name, tt := range map[string]struct {
		base  files
		edits []edit
	}{
		"an inherited property": {
			files{"pom.xml": pom("<properties><driver>db-${kind}</driver><kind>pg</kind><other>1</other></properties>"), "api/pom.xml": pom(inherits)},
			[]edit{
				{"api/pom.xml", ">4< => >5<", passes},
				{"pom.xml", ">1< => >banned<", passes},
				{"pom.xml", "db-${kind} => banned", asks},
				{"pom.xml", ">pg< => >my<", asks},
				{".mvn/maven.config", "-Ddriver=banned", asks},
				{"api/pom.xml", ">top< => >other<", asks},
				{"api/pom.xml", "${driver} => ${other}", asks},
				{"api/pom.xml", "${driver} => banned", denied},
				{"api/pom.xml", "<parent> => <properties><driver>banned</driver></properties><parent>", denied},
				{"api/pom.xml", "</parent> => ", fails},
			},
		},
		"a property that a module overrides": {
			files{"pom.xml": pom("<properties><driver>pg</driver></properties>" + inherits)},
			[]edit{{"pom.xml", ">pg< => >my<", passes}, {"api/pom.xml", pom("<properties><driver>banned</driver></properties>"), asks}},
		},
		"Gradle": {
			files{
				"build.gradle":      "version = '4'\next {\n  shared = 'pg'\n}\n",
				"gradle.properties": "flavour=plain\nrelease=4\n",
				"api/build.gradle": "def parts = ['core', 'io']\ndependencies {\n  api \"g:$shared:4\", \"g:x-$flavour:4\"\n" +
					"  parts.each {\n    api \"g:$it:4\"\n  }\n}\n",
			},
			[]edit{
				{"api/build.gradle", "shared:4 => shared:5", passes},
				{"api/build.gradle", "  parts.each => api 'g:new:1'\n  parts.each", passes},
				{"api/build.gradle", "  parts.each => api \"${libs.zip.get().module}:${libs.versions.zip.get()}:small\"\n  parts.each", passes},
				{"build.gradle", "'4' => '5'", passes},
				{"gradle.properties", "=4 => =5", passes},
				{"gradle.properties", "plain => other", asks},
				{"build.gradle", "'pg' => 'banned'", asks},
				{"buildSrc/src/Names.kt", `const val shared = "banned"`, asks},
				{"buildSrc/src/Names.kt", `const val unused = "banned"`, passes},
				{"api/build.gradle", "'io' => 'ban' + 'ned'", denied},
				{"api/build.gradle", "'io' => 'dennab'.reverse()", asks},
			},
		},
		"a Gradle property that is looked up": {
			files{"build.gradle.kts": "val db = property(\"db.name\")\ndependencies { api(\"g:$db:4\") }\n", "gradle.properties": "db.name=pg\n"},
			[]edit{{"gradle.properties", "pg => banned", asks}},
		},
		"a name that only starts as a forbidden one does": {
			files{"a.gemspec": "%w[core].each { |n| s.add_dependency \"own-#{n}\" }\n"},
			[]edit{{"lib/own-core.rb", "puts 1", passes}, {"a.gemspec", "own- => banned-", asks}},
		},
		"MSBuild": {
			files{"a/a.csproj": `<Project><PackageReference Include="$(Driver)" Version="4"/></Project>`, "b.props": "<Project><PropertyGroup><driver>pg</driver><V>4</V></PropertyGroup></Project>"},
			[]edit{{"a/a.csproj", `"4" => "5"`, passes}, {"b.props", ">4< => >5<", passes}, {"b.props", ">pg< => >banned<", asks}},
		},
		"a loop in a Gemfile": {
			files{"Gemfile": "gem 'puma', '~> 4'\nEXTRA = {\n  'pg' => '~> 1.2',\n}\nnames = %w[core io] + EXTRA.keys\nnames.each do |name|\n  gem name, path: name\nend\n"},
			[]edit{
				{"Gemfile", "~> 4 => ~> 5", passes},
				{"Gemfile", "~> 1.2 => >= 1.3, < 2", passes},
				{"Gemfile", "path: name => path: name\n  gem 'rake'", passes},
				{"Gemfile", "core io => core io web", asks},
				{"Gemfile", "core io => core banned", denied},
				{"Gemfile", "'pg' => 'banned'", denied},
				{"Gemfile", "names.each => names << 'ban' + 'ned'\nnames.each", asks},
				{"Gemfile", "names.each => same = names\nsame.push 'banned'\nnames.each", asks},
				{"Gemfile", "  gem name =>   name = name.reverse\n  gem name", asks},
				{"Gemfile", "gem 'puma' => gem ENV['X']", asks},
			},
		},
		"a helper and a heredoc in a Gemfile": {
			files{"Gemfile": "def own(name)\n  gem name\nend\nown 'core'\n<<~ALL.split.each { |g| gem g }\n  io\nALL\n"},
			[]edit{{"Gemfile", "'core' => 'banned'", denied}, {"Gemfile", "  io => banned", denied}},
		},
		"a forbidden name that a program leaves out": {
			files{"Gemfile": "gem 'puma', '4'\nnames = %w[core banned]\nnames = names.take(1)\nnames.each { |g| gem g }\n"},
			[]edit{{"Gemfile", "'4' => '5'", passes}, {"Gemfile", "names = names.take(1) => ", asks}, {"Gemfile", "take(1) => take(2)", asks}},
		},
		"an optional Gemfile": {
			files{"Gemfile": "gem 'puma', '4'\nlocal = File.expand_path('Gemfile.local', __dir__)\neval_gemfile(local) if File.file?(local)\n"},
			[]edit{
				{"Gemfile", "'4' => '5'", passes},
				{"Gemfile.local", "gem 'pry'", passes},
				{"Gemfile.local", "gem 'banned'", asks},
				{"Gemfile", "Gemfile.local => more.rb", asks},
			},
		},
		"requirements in folders": {
			files{"requirements/ci.txt": "tox==4\n-r more/db.txt\n", "requirements/more/db.txt": "pg\n", "requirements/NOTES.txt": "Use one of these since 2019.\n"},
			[]edit{
				{"requirements/ci.txt", "==4 => ==5", passes},
				{"requirements/more/db.txt", "pg\nbanned\n", denied},
				{"requirements/NOTES.txt", "Use one => Take any one", passes},
				{"requirements/NOTES.txt", "2019. => 2019.\nbanned", denied},
				{"requirements/ci.txt", "tox==4 => tox 4", fails},
				{"requirements/ci.txt", "tox==4 => ${TOOL}", asks},
				{"requirements/ci.txt", "more/db.txt => ../deps.list", asks},
			},
		},
		"includes of other names": {
			files{"requirements.txt": "tox==4\n-r deps/a.pip\n", "deps/a.pip": "-r b.pip\n", "deps/b.pip": "pg==1\n", "web/package.json": "-> ../web.json", "web.json": "{}"},
			[]edit{
				{"requirements.txt", "==4 => ==5", passes},
				{"deps/b.pip", "pg==2\nredis\n", passes},
				{"deps/b.pip", "banned\n", denied},
				{"deps/unused.pip", "banned\n", passes},
				{"web.json", `{"dependencies": {"banned": "1"}}`, denied},
				{"web/package.json", "-> ../other.json", asks},
			},
		},
		"templates": {
			files{"new/requirements.txt": "tox==4\n{% if db %}\npg\n{% endif %}\n", "new/package.json": `{"dependencies": {<%= more %> "a": "^4.1.0"}}`},
			[]edit{
				{"new/requirements.txt", "==4 => ==5\nredis", passes},
				{"new/requirements.txt", "pg => banned", denied},
				{"new/requirements.txt", "pg => {{ 'banned' }}", denied},
				{"new/requirements.txt", "pg => {{ driver }}", asks},
				{"new/package.json", "^4.1.0 => ~5.0.0-rc.1", passes},
				{"new/package.json", `"a" => "banned"`, denied},
				{"new/package.json", `"a" => "\u0062anned"`, asks},
				{"fixture/package.json", "{", asks},
				{"fixture/package.json", `{"banned"`, denied},
			},
		},
		"setup.py": {
			files{
				"setup.py": "from own.meta import MORE\nwith open('README') as f:\n    text = f.read()\nwith open('deps.txt') as f:\n    needs = f.readlines()\n" +
					"setup(version='4', description=text, install_requires=['a'] + needs + MORE)\n",
				"deps.txt": "pg\n", "README": "Hello", "own/meta.py": "V = '4'\nMORE = []\n",
			},
			[]edit{
				{"setup.py", "version='4' => version='5', license='MIT'", passes},
				{"setup.py", "'a' => 'a', 'b'", passes},
				{"README", "Nothing is banned", passes},
				{"deps.txt", "pg\nredis\n", passes},
				{"own/meta.py", "'4' => '5'", passes},
				{"setup.py", "'a' => 'banned'", denied},
				{"deps.txt", "banned\n", asks},
				{"own/meta.py", "[] => ['banned']", asks},
				{"setup.py", "deps.txt => other.txt", asks},
			},
		},
		"a conda recipe": {
			files{"recipe/meta.yaml": "{% set sha256 = 'ab' %}\n{% set db = 'pg' %}\nrequirements:\n  run:\n    - {{ db }}\n"},
			[]edit{
				{"recipe/conda_build_config.yaml", "db: [banned]", asks}, {"recipe/conda_build_config.yaml", "python: ['3.13']", passes},
				{"recipe/meta.yaml", "'ab' => 'cd'", passes}, {"recipe/meta.yaml", "'pg' => 'my'", asks}, {"recipe/meta.yaml", "'pg' => 'banned'", denied},
			},
		},
		"new files": {
			files{},
			[]edit{
				{"bun.lock", `{"packages": {"x": ["banned@1.0.0", "", {}, ""],}}`, denied},
				{"deno.json", `{"imports": {"x": "npm:banned@1"}}`, denied},
				{"environment.yml", "dependencies: [{pip: [banned]}]", denied},
				{"setup.py", "setup(install_requires=['banned'])", denied},
			},
		},
	} {
		for _, e := range tt.edits {
			written := files{e.file: e.content}
			if got, verdict := outcomeOf(t, guarding, tt.base, written); got != e.want {
				t.Errorf("%s: %s with %q %s, want that it %s: %v", name, e.file, e.content, got, e.want, verdict)
			}
			want := passes
			if e.want == fails {
				want = fails
			}
			if got, verdict := outcomeOf(t, elsewhere, tt.base, written); got != want {
				t.Errorf("%s: where nothing is forbidden, %s with %q %s: %v", name, e.file, e.content, got, verdict)
			}
		}
	}
}
