package dependencies

import (
	"path"
	"strings"
)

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
	"bun.lock":            bunLock,
	"bun.lockb":           bunBinary,
	"deno.json":           importMap,
	"deno.jsonc":          importMap,
	"import_map.json":     importMap,
	"import-map.json":     importMap,
	"importmap.json":      importMap,
	"deno.lock":           denoLock,
	"setup.py":            setupPy,
	"pixi.toml":           pixiToml,
	"pixi.lock":           condaLock,
	"gradle.properties":   gradleProperties,
	"maven.config":        mavenConfig,
}

// formatByPattern is tried in order. The folder is any one above the file,
// and .yml stands for .yaml too.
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
	{"", `gemfile[_\-]*`, gemfile},
	{"", `gemfile[_\-]*.lock`, gemfileLock},
	{"buildsrc", "*.kt", buildSource},
	{"buildsrc", "*.groovy", buildSource},
	{"buildsrc", "*.java", buildSource},
	{"", "*.props", msbuildSettings},
	{"", "*.targets", msbuildSettings},
	{"", "conda_build_config.yml", condaVariants},
	{"*recipe*", "variants.yml", condaVariants},
	{"", "*conda-lock.yml", condaLock},
	{"", "conda-*.lock", condaList},
	{"", "environment.yml", condaEnvironment},
	{"", `environment[_.\-]*.yml`, condaEnvironment},
	{"", `*[_.\-]environment.yml`, condaEnvironment},
	{"", "conda.yml", condaEnvironment},
	{"", "conda?env*.yml", condaEnvironment},
	{"requirements", "*.yml", condaEnvironment},
	{"*recipe*", "meta.yml", condaRecipe},
	{"*conda*", "meta.yml", condaRecipe},
	{"*recipe*", "recipe.yml", condaRecipe},
	{"*conda*", "recipe.yml", condaRecipe},
}

func formatOf(file string) format {
	dir, name := path.Split(strings.ToLower(file))
	if f, ok := formatByName[name]; ok {
		return f
	}
	if stem, ok := strings.CutSuffix(name, ".yaml"); ok {
		name = stem + ".yml"
	}
	extension := path.Ext(name)
	for _, p := range formatByPattern {
		// Comparing extensions first keeps a scan of a large tree quick.
		if path.Ext(p.name) == extension && matchesAny(p.name, name) && (p.folder == "" || matchesAny(p.folder, dir)) {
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
