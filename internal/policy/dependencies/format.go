package dependencies

import (
	"path"
	"strings"
)

// format is a kind of file that names packages, or that such names depend on.
type format struct {
	ecosystem Ecosystem
	traits    traits
	parse     func(c *collector, text string)
	// files are names or patterns, in lower case. In a pattern, a folder is any one above the file, and .yml stands for .yaml too.
	files string
}

type traits int

const (
	manifest      traits = 0
	lockfile      traits = 1 << iota
	settings             // it is read only for the variables that it defines
	usesVariables        // it can have Defines or Reads
	includes             // it can have Inputs
	raw                  // it is not text
)

// formats is a function because a parser that includes a file asks for that file's format.
// A plain name wins over a pattern, and otherwise the first match.
func formats() []format {
	return []format{
		{NPM, manifest, document(decodeJSON, readPackageJSON), "package.json"},
		{NPM, lockfile, document(decodeJSON, readPackageLock), "package-lock.json npm-shrinkwrap.json"},
		{NPM, lockfile, readYarnLock, "yarn.lock"},
		{NPM, lockfile, document(decodeYAML, readPnpmLock), "pnpm-lock.yaml"},
		{NPM, manifest, document(decodeYAML, readNPMSettings), ".yarnrc.yml pnpm-workspace.yaml"},
		{NPM, lockfile, document(decodeJSONC, readBunLock), "bun.lock"},
		{NPM, lockfile | raw, readBunBinary, "bun.lockb"},
		{NPM, includes, document(decodeJSONC, readImportMap), "deno.json deno.jsonc import_map.json import-map.json importmap.json"},
		{NPM, lockfile, document(decodeJSON, readDenoLock), "deno.lock"},

		{Go, manifest, readGoMod, "go.mod"},
		{Go, manifest, readGoWork, "go.work"},
		{Go, lockfile, readGoSum, "go.sum go.work.sum"},

		{RubyGems, includes, script(ruby, readGems), `gemfile gems.rb *.gemfile *.gemspec gemfile[_\-]*`},
		{RubyGems, lockfile, readGemfileLock, `gemfile.lock gems.locked *.gemfile.lock gemfile[_\-]*.lock`},

		{PyPI, includes, readRequirements,
			"*requirements*.txt *requirements*.in constraints*.txt constraints*.in *-constraints.txt requirements/*.txt requirements/*.in"},
		{PyPI, includes, document(decodeTOML, readPyproject), "pyproject.toml"},
		{PyPI, includes, readSetupCfg, "setup.cfg"},
		{PyPI, lockfile, document(decodeTOML, readPythonLock), "poetry.lock pdm.lock uv.lock pylock.toml pylock.*.toml"},
		{PyPI, manifest, document(decodeTOML, readPipfile), "pipfile"},
		{PyPI, lockfile, document(decodeJSON, readPipfile), "pipfile.lock"},
		{PyPI, includes, script(python, readSetupPy), "setup.py"},
		{PyPI, settings, document(decodeYAML, readCondaVariants), "conda_build_config.yml conda_build_config.yaml *recipe*/variants.yml"},
		{PyPI, lockfile, document(decodeYAML, readCondaLock), "pixi.lock *conda-lock.yml"},
		{PyPI, includes, readCondaEnvironment,
			`environment.yml environment.yaml environment[_.\-]*.yml *[_.\-]environment.yml conda.yml conda.yaml conda?env*.yml requirements/*.yml`},
		{PyPI, usesVariables, readCondaRecipe, "*recipe*/meta.yml *conda*/meta.yml *recipe*/recipe.yml *conda*/recipe.yml"},
		{PyPI, lockfile, readCondaList, "conda-*.lock"},
		{PyPI, manifest, document(decodeTOML, readPixi), "pixi.toml"},

		{Cargo, manifest, document(decodeTOML, readCargoToml), "cargo.toml"},
		{Cargo, lockfile, document(decodeTOML, readCargoLock), "cargo.lock"},

		{Maven, usesVariables, document(decodeXML, readPOM), "pom.xml"},
		{Maven, usesVariables | includes, script(groovy, readGradle(groovy)), "?*.gradle"},
		{Maven, usesVariables | includes, script(kotlin, readGradle(kotlin)), "*.gradle.kts"},
		{Maven, usesVariables, document(decodeTOML, readGradleCatalog), "*.versions.toml"},
		{Maven, lockfile, readGradleLock, "*gradle.lockfile dependency-locks/*.lockfile"},
		{Maven, settings, definitions(propertyLine, gradleVariable), "gradle.properties"},
		{Maven, settings, definitions(constant, strings.Clone), "buildsrc/*.kt buildsrc/*.groovy buildsrc/*.java"},
		{Maven, settings, definitions(mavenOption, strings.Clone), "maven.config"},

		{Composer, manifest, document(decodeJSON, readComposerJSON), "composer.json"},
		{Composer, lockfile, document(decodeJSON, readComposerLock), "composer.lock"},

		{NuGet, usesVariables, document(decodeXML, readMSBuild), "*.csproj *.fsproj *.vbproj directory.*.props directory.*.targets"},
		{NuGet, manifest, document(decodeXML, readPackagesConfig), "packages.config"},
		{NuGet, lockfile, document(decodeJSON, readNuGetLock), "packages.lock.json packages.*.lock.json"},
		{NuGet, settings, document(decodeXML, readMSBuild), "*.props *.targets"},
	}
}

type filePattern struct {
	folder, name string
	format       *format
}

var (
	unknownFormat = &format{}
	formatByName  = map[string]*format{}
	filePatterns  []filePattern
	// The formats in which other files can be included.
	requirements, gemfile, importMap *format
)

func init() {
	for _, f := range formats() {
		for file := range strings.FieldsSeq(f.files) {
			if folder, name := path.Split(file); strings.ContainsAny(file, "*?/") {
				filePatterns = append(filePatterns, filePattern{path.Clean(folder), name, &f})
			} else {
				formatByName[file] = &f
			}
		}
	}
	requirements, gemfile, importMap = formatOf("requirements.txt"), formatOf("Gemfile"), formatOf("import_map.json")
}

func formatOf(file string) *format {
	dir, name := path.Split(strings.ToLower(file))
	if f, ok := formatByName[name]; ok {
		return f
	}
	if stem, ok := strings.CutSuffix(name, ".yaml"); ok {
		name = stem + ".yml"
	}
	extension := path.Ext(name)
	for _, p := range filePatterns {
		// Comparing extensions first keeps a scan of a large tree quick.
		if path.Ext(p.name) == extension && matchesAny(p.name, name) && (p.folder == "." || matchesAny(p.folder, dir)) {
			return p.format
		}
	}
	return unknownFormat
}

// matchesAny reports whether one of the names in a path matches.
func matchesAny(pattern, names string) bool {
	for name := range strings.SplitSeq(names, "/") {
		if ok, _ := path.Match(pattern, name); ok {
			return true
		}
	}
	return false
}
