package checks

// inert programs run no tests, and have no configuration.
const inert = "echo printf true false : exit set unset export test [ cat ls rm rmdir mkdir cp mv ln touch chmod find grep sed awk sort uniq " +
	"head tail wc tr cut tee diff cmp git cd popd pwd dirname basename date sleep read shift trap which type wait return tar curl wget " +
	"gofmt goimports gofumpt rustup rimraf shx husky venv compileall apt-get corepack"

// wrappers start the command that follows their options. Those that are listed take a value.
var wrappers = map[string]string{
	"env": "-u", "exec": "", "command": "", "time": "", "nice": "", "timeout": "-s -k", "xargs": "-I", "xvfb-run": "-s", "cross-env": "", "dotenv": "-e",
	"npx": "-p --package", "bunx": "", "pnpx": "", "npm exec": "-p --package", "pnpm exec": "", "pnpm dlx": "", "yarn exec": "", "yarn dlx": "", "bun x": "",
	"c8": "-r --reporter -x --exclude -n --include -o", "nyc": "-r --reporter -x --exclude -n --include",
	"uv run": "--with --group --extra --python -p --only-group --package", "uvx": "--with --from", "poetry run": "", "pipenv run": "", "pdm run": "",
	"coverage run": "--source --rcfile --include --omit", "bundle exec": "", "go tool": "",
}

// tool is a program that a check may reach.
type tool struct {
	// names are the program's, each with a subcommand after a colon if it needs one.
	names string
	// runner is set if it runs tests.
	runner string
	// files configure it: a pattern, then #KEYS for parts of it or @VIEW for one of views. =NAME stands for another tool's.
	files string
}

const (
	nodeRunner = "=node-sources .babelrc* babel.config.* .swcrc package.json#babel tsconfig.json#compilerOptions.paths "
	pyRunner   = "=python-sources {sitecustomize,usercustomize}.py src/sitecustomize.py *.pth "
	viteFiles  = "vite.config.* "
)

var table = []tool{
	{"node", "node", "=node-sources node.config.json"},
	{"jest react-scripts:test", "jest", nodeRunner + "jest.config.* package.json#jest src/setupTests.*"},
	{"vitest", "vitest", nodeRunner + viteFiles + "vitest.{config,workspace,projects}.*"},
	{"mocha _mocha", "mocha", nodeRunner + ".mocharc* test/mocha.opts package.json#mocha"},
	{"ava", "ava", nodeRunner + "ava.config.* package.json#ava"},
	{"tap", "tap", nodeRunner + ".taprc package.json#tap"},
	{"tape", "tape", nodeRunner},
	{"borp", "node", nodeRunner + ".borp.{yml,yaml}"},
	{"jasmine", "jasmine", nodeRunner + "spec/support/jasmine.*"},
	{"playwright:test", "playwright", nodeRunner + "playwright.config.*"},
	{"bun:test", "bun", nodeRunner + "bunfig.toml"},
	{"deno:test", "deno", "deno.json#test,exclude deno.jsonc#test,exclude"},
	{"c8 nyc", "", ".c8rc* .nycrc* nyc.config.* package.json#c8,nyc"},
	{"eslint next:lint", "", "=node-sources **/.eslintrc* .eslintignore **/eslint.config.* eslint-suppressions.json **/package.json#eslintConfig,eslintIgnore"},
	{"prettier", "", "=node-sources **/.prettierrc* .prettierignore **/prettier.config.* **/.editorconfig package.json#prettier"},
	{"standard", "", "package.json#standard"},
	{"xo", "", ".xo-config* xo.config.* package.json#xo"},
	{"biome", "", "**/biome.json*"},
	{"oxlint", "", "**/.oxlintrc* .eslintignore"},
	{"stylelint", "", ".stylelint* stylelint.config.* package.json#stylelint"},
	{"markdownlint markdownlint-cli2", "", ".markdownlint*"},
	{"tsc vue-tsc tsgo", "", "=node-sources tsconfig.json"},
	{"tsd", "", "package.json#tsd"},
	{"vite", "", viteFiles},
	{"webpack", "", "webpack.config.*"},
	{"rollup", "", "rollup.config.*"},
	{"npm npx pnpm yarn bun", "", ".npmrc@npmrc /.npmrc@npmrc node_modules@appears"},
	{"pnpm", "", "=npm /.pnpmfile.* /pnpm-workspace.yaml@npm"},
	{"yarn", "", "=npm /.yarnrc@npmrc /.yarnrc.yml@npmrc /.yarn/plugins /.yarn/releases"},
	{"bun", "", "=npm bunfig.toml"},
	{"turbo", "", "**/turbo.json"},
	{"nx lerna", "", "nx.json **/project.json#targets lerna.json#packages,command"},
	{"node-sources", "", "package.json@npm /package.json@npm /{package-lock,npm-shrinkwrap}.json@npm-lock /{patches,.yarn/patches}/{@,}{" + nodeLibraries + "}*"},

	{"go:test gotestsum ginkgo richgo:test", "go", "=go:vet"},
	{"go:vet go:build", "", "**/go.mod@go /go.work@go"},
	{"go:mod go:install go:version go:env go:list go:generate go:fmt go:clean go:get", "", ""},
	{"golangci-lint", "", "=go:vet .golangci.* /.golangci.*"},
	{"staticcheck", "", "=go:vet **/staticcheck.conf"},

	{"pytest py.test", "pytest", pyRunner + "**/{,.}pytest.{ini,toml} **/pyproject.toml#tool.pytest **/setup.cfg#tool:pytest **/tox.ini#pytest " +
		"pyproject.toml#project.entry-points.pytest11,tool.poetry.plugins.pytest11 {,src/}{pytest,_pytest,pluggy}{,.py}@appears"},
	{"unittest", "unittest", pyRunner + "{,src/,test/,tests/}unittest{,.py}@appears"},
	{"manage.py:test django-admin:test", "unittest", "=unittest **/settings{*.py,/*.py}@django"},
	{"coverage", "", ".coveragerc pyproject.toml#tool.coverage setup.cfg#coverage:run,coverage:report tox.ini#coverage:run,coverage:report"},
	{"ruff", "", "**/{,.}ruff.toml **/pyproject.toml#tool.ruff"},
	{"flake8", "", ".flake8 setup.cfg#flake8 tox.ini#flake8"},
	{"pylint", "", "{,.}pylintrc pyproject.toml#tool.pylint"},
	{"mypy", "", "{,.}mypy.ini pyproject.toml#tool.mypy setup.cfg#mypy"},
	{"pyright", "", "pyrightconfig.json pyproject.toml#tool.pyright"},
	{"black", "", "pyproject.toml#tool.black"},
	{"isort", "", ".isort.cfg pyproject.toml#tool.isort setup.cfg#isort"},
	{"pre-commit", "", ".pre-commit-config.yaml#exclude,files,repos.hooks =ruff =flake8 =black =mypy"},
	{"pip uv poetry pipenv pdm", "", "=python-sources setup.py@setup.py pyproject.toml#build-system.backend-path"},
	{"python-sources", "", "{pyproject.toml,setup.py,setup.cfg,tox.ini,Pipfile,*requirements*.txt,requirements/*.txt}@python"},

	{"mvn mvnw", "maven", "=junit **/pom.xml@maven .mvn/{maven.config,jvm.config,extensions.xml,settings.xml} .mvn/wrapper/*.properties@wrapper"},
	{"gradle gradlew", "gradle", "=junit **/*.{gradle,gradle.kts}@gradle {buildSrc,build-logic}/src/main@gradle **/gradle.properties@properties " +
		"gradle/wrapper/*.properties@wrapper"},
	{"junit", "", "**/resources/{junit-platform.properties,META-INF/services/org.{junit,testng}.*} **/testng*.xml **/checkstyle*{.xml,/*.xml}"},

	{"cargo:test cargo:t cargo:nextest cargo:llvm-cov", "cargo", "=cargo:build .config/nextest.toml"},
	{"cargo:build cargo:check cargo:doc", "", "**/Cargo.toml@cargo **/build.rs@appears .cargo/config{,.toml} /.cargo/config{,.toml} rust-toolchain.toml#toolchain.path"},
	{"cargo:clippy", "", "=cargo:build **/{,.}clippy.toml **/Cargo.toml#lints,workspace.lints"},
	{"cargo:fmt rustfmt", "", "**/{,.}rustfmt.toml"},
	{"cargo:fetch cargo:install", "", ""},

	{"rspec", "rspec", "=bundle .rspec .rspec-local"},
	{"minitest rails:test", "minitest", "=bundle {lib,test}/minitest/*_plugin.rb {lib,test}/minitest{.rb,/autorun.rb}@appears"},
	{"rubocop", "", "**/.rubocop*.yml .rubocop"},
	{"standardrb", "", ".standard*.yml"},
	{"bundle", "", "{Gemfile,gems.rb}@gems {Gemfile,gems.rb,*.gemspec}@ruby .bundle/config"},
}
