package policy

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// installer is a package manager's command line, as far as it names packages.
type installer struct {
	ecosystem dependencies.Ecosystem
	// commands are the subcommands that install. In them, _ is any one word.
	commands []string
	// valued are the flags that take the next word as their value.
	valued vocabulary
}

const pipValued = `-r --requirement -c --constraint -e --editable -t --target -i --index-url --extra-index-url
	-f --find-links --prefix --root --src --platform --python --python-version --no-binary --only-binary
	--upgrade-strategy --trusted-host --proxy --cache-dir --timeout --retries --log --group -C --config-settings `

var installers = map[string]installer{
	"npm": {dependencies.NPM, []string{"install", "i", "in", "add", "install-test", "it"},
		words(`-w --workspace --prefix -C --registry --tag --omit --include --cache --loglevel --userconfig --save-prefix`)},
	"yarn":  {dependencies.NPM, []string{"add", "global add", "workspace _ add"}, words(`--cwd --registry --mode --modules-folder`)},
	"pnpm":  {dependencies.NPM, []string{"add", "install", "i"}, words(`-F --filter -C --dir --registry --reporter`)},
	"bun":   {dependencies.NPM, []string{"add", "a", "install", "i"}, words(`--cwd --registry --filter`)},
	"deno":  {dependencies.NPM, []string{"add", "install", "i"}, words(`-c --config -n --name --root -e --entrypoint`)},
	"conda": {dependencies.PyPI, []string{"install", "create"}, words(`-n --name -p --prefix -c --channel -f --file --clone --solver`)},
	"pixi":  {dependencies.PyPI, []string{"add", "global install"}, words(`-f --feature -p --platform --manifest-path -c --channel -e --environment`)},
	"go":    {dependencies.Go, []string{"get", "install"}, words(`-C -tags -modfile -ldflags`)},
	"pip":   {dependencies.PyPI, []string{"install"}, words(pipValued)},
	"pipx":  {dependencies.PyPI, []string{"install", "inject _"}, words(pipValued)},
	"uv": {dependencies.PyPI, []string{"add", "pip install", "tool install"},
		words(pipValued + `-p --optional --extra --package --project --directory --index --requirements --script --tag --branch --rev -m --marker`)},
	"poetry": {dependencies.PyPI, []string{"add"}, words(`-G --group -E --extras --source --python --platform -C --directory -P --project`)},
	"pdm":    {dependencies.PyPI, []string{"add"}, words(`-G --group -dG -p --project -e --editable`)},
	"pipenv": {dependencies.PyPI, []string{"install"}, words(pipValued + `--categories --index --requirements`)},
	"cargo": {dependencies.Cargo, []string{"add", "install"},
		words(`-F --features --rename -p --package --manifest-path --path --git --branch --tag --rev --registry --target --version --root --bin`)},
	"gem":      {dependencies.RubyGems, []string{"install", "i"}, words(`-v --version -s --source -i --install-dir -n --bindir --platform`)},
	"bundle":   {dependencies.RubyGems, []string{"add"}, words(`-v --version -g --group -s --source -r --require --git --github --branch --ref --path`)},
	"composer": {dependencies.Composer, []string{"require", "req", "r", "global require"}, words(`-d --working-dir`)},
	"dotnet": {dependencies.NuGet, []string{"add package", "add _ package", "package add", "tool install"},
		words(`-v --version -f --framework -s --source --package-directory --project --tool-path`)},
	"nuget":           {dependencies.NuGet, []string{"install"}, words(`-Version -Source -OutputDirectory -Framework -ConfigFile`)},
	"install-package": {dependencies.NuGet, []string{""}, words(`-Version -Source -ProjectName`)},
	"mvn":             {dependencies.Maven, []string{"dependency:get"}, words(`-f --file -s --settings -pl -P`)},
}

var (
	programAliases = map[string]string{"bundler": "bundle", "mvnw": "mvn", "yarnpkg": "yarn", "mamba": "conda", "micromamba": "conda"}
	// wrappers run the command that follows them, as python does with -m.
	wrappers      = words(`sudo env command exec time corepack python py php`)
	programSuffix = regexp.MustCompile(`[0-9.]*(\.exe|\.cmd|\.phar)?$`)
	sourcePrefix  = regexp.MustCompile(`^(npm:|jsr:|[\w/-]+::)`)
	notFromIndex  = regexp.MustCompile(`^[./~$]|://|^(file|link|workspace|github|git):|^git@|\.(tgz|tar\.gz|whl|zip|gem|txt)$|@(none|file:.*|link:.*|workspace:.*)$`)
)

// InstalledPackages returns the packages that one simple command installs,
// without versions and under their real names. The ecosystem is empty if the
// command installs nothing by name.
func InstalledPackages(words []string) (dependencies.Ecosystem, []string) {
	for len(words) > 0 && (wrappers[program(words[0])] || strings.HasPrefix(words[0], "-") || strings.Contains(words[0], "=")) {
		words = words[1:]
	}
	if len(words) == 0 {
		return "", nil
	}
	tool := installers[program(words[0])]
	var names []string
	for _, spec := range tool.requirements(words[1:]) {
		name := strings.TrimSuffix(bareName(sourcePrefix.ReplaceAllString(spec, "")), "/...")
		if !notFromIndex.MatchString(spec) && !versionStart.MatchString(name) && possibleIn(tool.ecosystem, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return "", nil
	}
	return tool.ecosystem, names
}

// program reduces /usr/bin/pip3.12 to pip.
func program(word string) string {
	name := strings.ToLower(path.Base(word))
	if strings.ContainsAny(name, "0123456789.") {
		name = programSuffix.ReplaceAllString(name, "")
	}
	return cmp.Or(programAliases[name], name)
}

// requirements returns the operands that follow a subcommand that installs.
func (t installer) requirements(args []string) []string {
	var operands, artifacts []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case t.valued[arg]:
			i++
		case strings.HasPrefix(arg, "-Dartifact="):
			artifacts = append(artifacts, strings.TrimPrefix(arg, "-Dartifact="))
		case !strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "+"):
			operands = append(operands, arg)
		}
	}
	for _, command := range t.commands {
		want := strings.Fields(command)
		if len(operands) < len(want) || !slices.EqualFunc(want, operands[:len(want)], func(w, got string) bool { return w == "_" || strings.EqualFold(w, got) }) {
			continue
		}
		if t.ecosystem == dependencies.Maven {
			return artifacts
		}
		return operands[len(want):]
	}
	return nil
}
