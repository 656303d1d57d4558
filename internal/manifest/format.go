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
	yarnLock
	pnpmLock
	npmSettings
	goMod
	goWork
	goSum
	requirements
	pyproject
	setupCfg
	pythonLock
	pipfile
	pipfileLock
	cargoToml
	cargoLock
	pom
	gradleGroovy
	gradleKotlin
	gradleCatalog
	gradleLock
	gemfile
	gemfileLock
	composerJSON
	composerLock
	msbuild
	packagesConfig
	nugetLock
)

type reader struct {
	ecosystem Ecosystem
	parse     func(c *collector, text string)
}

var readers = map[format]reader{
	packageJSON:     {NPM, document(decodeJSON, readPackageJSON)},
	packageLockJSON: {NPM, document(decodeJSON, readPackageLock)},
	yarnLock:        {NPM, readYarnLock},
	pnpmLock:        {NPM, document(decodeYAML, readPnpmLock)},
	npmSettings:     {NPM, document(decodeYAML, readNPMSettings)},
	goMod:           {Go, readGoMod},
	goWork:          {Go, readGoWork},
	goSum:           {Go, readGoSum},
	requirements:    {PyPI, readRequirements},
	pyproject:       {PyPI, document(decodeTOML, readPyproject)},
	setupCfg:        {PyPI, readSetupCfg},
	pythonLock:      {PyPI, document(decodeTOML, readPythonLock)},
	pipfile:         {PyPI, document(decodeTOML, readPipfile)},
	pipfileLock:     {PyPI, document(decodeJSON, readPipfile)},
	cargoToml:       {Cargo, document(decodeTOML, readCargoToml)},
	cargoLock:       {Cargo, document(decodeTOML, readCargoLock)},
	pom:             {Maven, document(decodeXML, readPOM)},
	gradleGroovy:    {Maven, script(groovy, readGradle)},
	gradleKotlin:    {Maven, script(kotlin, readGradle)},
	gradleCatalog:   {Maven, document(decodeTOML, readGradleCatalog)},
	gradleLock:      {Maven, readGradleLock},
	gemfile:         {RubyGems, script(ruby, readGems)},
	gemfileLock:     {RubyGems, readGemfileLock},
	composerJSON:    {Composer, document(decodeJSON, readComposerJSON)},
	composerLock:    {Composer, document(decodeJSON, readComposerLock)},
	msbuild:         {NuGet, document(decodeXML, readMSBuild)},
	packagesConfig:  {NuGet, document(decodeXML, readPackagesConfig)},
	nugetLock:       {NuGet, document(decodeJSON, readNuGetLock)},
}

var formatByName = map[string]format{
	"package.json":        packageJSON,
	"package-lock.json":   packageLockJSON,
	"npm-shrinkwrap.json": packageLockJSON,
	"yarn.lock":           yarnLock,
	".yarnrc.yml":         npmSettings,
	"pnpm-lock.yaml":      pnpmLock,
	"pnpm-workspace.yaml": npmSettings,
	"go.mod":              goMod,
	"go.work":             goWork,
	"go.sum":              goSum,
	"go.work.sum":         goSum,
	"pyproject.toml":      pyproject,
	"setup.cfg":           setupCfg,
	"poetry.lock":         pythonLock,
	"pdm.lock":            pythonLock,
	"uv.lock":             pythonLock,
	"pylock.toml":         pythonLock,
	"pipfile":             pipfile,
	"pipfile.lock":        pipfileLock,
	"cargo.toml":          cargoToml,
	"cargo.lock":          cargoLock,
	"pom.xml":             pom,
	"gemfile":             gemfile,
	"gems.rb":             gemfile,
	"gemfile.lock":        gemfileLock,
	"gems.locked":         gemfileLock,
	"composer.json":       composerJSON,
	"composer.lock":       composerLock,
	"packages.config":     packagesConfig,
	"packages.lock.json":  nugetLock,
}

// formatByPattern is tried in order. An empty folder stands for any.
var formatByPattern = []struct {
	folder, name string
	format       format
}{
	{"", "*requirements*.txt", requirements},
	{"", "*requirements*.in", requirements},
	{"", "constraints*.txt", requirements},
	{"", "constraints*.in", requirements},
	{"", "*-constraints.txt", requirements},
	{"requirements", "*.txt", requirements},
	{"requirements", "*.in", requirements},
	{"", "pylock.*.toml", pythonLock},
	{"", "?*.gradle", gradleGroovy},
	{"", "*.gradle.kts", gradleKotlin},
	{"", "*.versions.toml", gradleCatalog},
	{"", "*gradle.lockfile", gradleLock},
	{"dependency-locks", "*.lockfile", gradleLock},
	{"", "*.gemfile", gemfile},
	{"", "*.gemspec", gemfile},
	{"", "*.gemfile.lock", gemfileLock},
	{"", "*.csproj", msbuild},
	{"", "*.fsproj", msbuild},
	{"", "*.vbproj", msbuild},
	{"", "directory.*.props", msbuild},
	{"", "directory.*.targets", msbuild},
	{"", "packages.*.lock.json", nugetLock},
}

func formatOf(file string) format {
	dir, name := path.Split(strings.ToLower(file))
	if f, ok := formatByName[name]; ok {
		return f
	}
	folder, extension := path.Base(dir), path.Ext(name)
	for _, p := range formatByPattern {
		// Comparing extensions first keeps a scan of a large tree quick.
		if path.Ext(p.name) != extension || p.folder != "" && p.folder != folder {
			continue
		}
		if ok, err := path.Match(p.name, name); ok && err == nil {
			return p.format
		}
	}
	return unknownFormat
}

// include checks that a file which this one pulls in is itself read, and as
// the same format. Otherwise any file could smuggle in a package.
func (c *collector) include(line int, target string, want format, advice string) {
	resolved := path.Join(path.Dir(c.path), target)
	switch {
	case path.IsAbs(target) || strings.HasPrefix(resolved, "../") || strings.ContainsAny(target, `:$~\`):
		c.failf(line, "includes %s, which is not a plain path inside the repository; commit the file and %s", quote(target), advice)
	case formatOf(resolved) != want:
		c.failf(line, "includes %s, whose dependencies would not be checked; %s", quote(target), advice)
	}
}
