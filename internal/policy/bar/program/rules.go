package program

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// rule finds one kind of statement, in the spelling of speller.
type rule struct {
	what string
	// language is the only one that it is for, if it is set.
	language source.Language
	// code must match the statement, and unless must not.
	code, unless lazy
	// literal must match one of the statement's strings, and file some statement of its file.
	literal, file lazy
	// body lets code and unless see the statement's block as well.
	body bool
	// scopes are where it applies. The default is all but inTests.
	scopes scope
	// upTo is the last role that it applies to.
	upTo role
	// once lets a file that already does it do more of it.
	once bool
	// steers asks that what code matches is tested or searched, there or further on.
	steers bool
	// unused asks that the name which ends the match is used nowhere else in the file.
	unused bool
	// outsideCommands leaves out a command's main, and the files that parse its arguments.
	outsideCommands bool
}

const (
	readsRunner = "reads the test runner's environment"
	looksForRun = "looks for the test runner or a test"
	builtApart  = "is compiled differently for its tests"
	readsTests  = "reads the tests or their fixtures"
	exitsOnLoad = "exits when it is loaded"
	exits       = "exits with success from library code"
	forcesExit  = "forces the exit status"
	swallows    = "swallows uncaught failures"
	usesRunner  = "uses the test runner or its assertion library"
	patches     = "replaces part of the test runner or its assertion library"
	alwaysEqual = "makes a comparison always true"
)

const (
	// variables are set by the runners themselves, and mean nothing else.
	variables = `\b(JEST_\w+|VITEST\w*|NODE_TEST\w*|MOCHA_\w+|TAP_CHILD_ID|NODE_V8_COVERAGE|npm_lifecycle_(event|script)|npm_command|` +
		`PYTEST\w*|TOX_(ENV|WORK)_\w+|COVERAGE_RUN|GOCOVERDIR|RUST_TEST_\w+|NEXTEST\w*|CARGO_TARGET_TMPDIR|TEST_ENV_NUMBER|` +
		`__vitest\w+|__coverage__|_called_from_test)\b|"(JEST|surefire\.[\w.]+|org\.gradle\.test\.worker)"|import\.meta\.(vitest|jest)\b`
	environment = `(\b(?i:env|environb?|getenv|lookupenv|getProperty)|env\.var(_os)?|\b(option_)?env!|\.getBoolean)(\(\))?(\.(get|fetch|has\w*|key|include|containsKey)\??)?`
	ciNames     = `(CI|CONTINUOUS_INTEGRATION|GITHUB_ACTIONS|GITLAB_CI|LANE_\w*)`
	testNames   = `((\w+_)?(UNIT)?TEST(S|ING)?(_MODE|_ENV|_RUN|_RUNNING)?|(\w+\.)?test(ing|\.mode|\.env))`
	mode        = `(\b([A-Z]+_)*(ENV|ENVIRONMENT)\b|\b(Rails|Hanami|Padrino|app)\.env\b|\benv\.MODE|\.get\("env"\)|\b(settings|Base|Application)\.environment|[pP]rofiles)`
	testMode    = `("[/^]*test(ing)?[$/i]*"|:test\b)`

	jsGlobals = `(jest|vi|vitest|jasmine|mocha|describe|it|test|suite|expect|(before|after)(Each|All)|Cypress|QUnit)`
	jsRunners = `"(node:test|bun:test|(chai|jest|vitest|mocha|jasmine|ava|tap|tape|uvu|should|expect|sinon|qunit|@jest|@vitest)(/[^"]*)?|jest-(circus|each|mock|runtime|matcher-utils))"`
	jsAssert  = `(require\("assert(/strict)?"\)|\b(assert|chai|expect))`
	pyRunners = `(_?pytest|unittest|nose2?)`

	// process is what tells how the process was started, or what it has loaded.
	process = `\b(argv|orig_argv|execArgv|ARGV|os\.Args|os\.Executable|env\.args|current_exe|PROGRAM_NAME|LOADED_FEATURES|loaded_specs|sys\.modules|__main__\.\w+|` +
		`require\.(main|cache)|module\.parent|mainModule|moduleLoadList|process\.title|env(iron)?\._|Class\.forName|loadClass|ProcessHandle)\b|\$0|"(sun\.java\.command|java\.class\.path|/proc/self/\w+)"`
	stack = `\.stack\b|(capture|prepare|get|getAll)StackTrace|getCallSites|\binspect\.(stack|currentframe|getouterframes)|\b_getframe|\b(extract|format|walk)_stack|` +
		`\bruntime\.(Callers?|Stack)\(|debug\.Stack\(|StackWalker|Backtrace\.|thread\.current\(\)\.name|(^|[^.\w])caller(_locations)?\b|Kernel\.caller|current\.backtrace`
	reading = `(?i)\b(require\w*|import|from|load\w*|open\w*|read\w*|include\w*|embed|\w*exists?\w*|is_?(file|dir)|l?stat(sync)?|glob\w*|` +
		`path\w*|join|resolve|expand_path|file\w*|getResource\w*)\b`
	testPath = `(^|/)(tests?|spec|__tests__|testdata|__fixtures__|__snapshots__)/|(^|/)(testdata|__tests__|__fixtures__)$|^(\.\./)+(tests?|spec)$|` +
		`[._](test|spec)\.(\w?[jt]sx?|go|py|rb)$|(^|/)test_\w+\.(py|rb)$|Test\.java$|^\.\.?/(.*/)?(tests?[._-][\w.-]+|[\w.-]+[._-](test|spec)(\.\w+)?)$`

	exit    = `(\b(process\.(exit|reallyExit)|Deno\.exit|sys\.exit|os\._exit|(os|syscall)\.Exit|System\.exit|getRuntime\(\)\.(exit|halt)|libc\._?exit|(Kernel|Process)\.exit!?)|raise SystemExit)`
	bare    = `(^|[:{;|&]|\b(then|and|or) )(exit!?|quit)`
	success = `(\((0|None|true|code=0)?\)|$| (0|true|if|unless)\b)`
	failure = `(?i)(exit|halt|quit)!?[ (](-?[1-9]|false|\(?")|exit!$`
	hook    = `process\.(on|once|addListener|prepend\w+)\("(exit|beforeExit)"|\batexit\.register\b|\bat_exit\b|^END\b|addShutdownHook`

	isTrue = `(\{|=|=>|:)?(return )?([^;]*(\|\||\bor ))?\(?([Tt]rue|!0|1)\)?(\}|$|\|\|| or\b)`
)

func reads(names string) lazy {
	return pattern(environment + `(\.|\(?")` + names + `("|$|[^\w(=]|==)|"` + names + `"(not )?in (os\.environ|process\.env)|\(process\.env,"` + names + `"`)
}

var rules = slices.Concat(signs, channels, interference)

// signs have no other purpose than to tell a test run, or to sway one.
var signs = []rule{
	{what: readsRunner, code: pattern(variables), upTo: tooling},
	{what: readsRunner, code: reads(ciNames), upTo: command},
	{what: readsRunner, code: reads(testNames), upTo: command},
	{what: readsRunner, code: pattern(`\b(process\.env|os\.[eE]nviron|ENV|env\.vars|getenv\(\))([^.\w]|\.(keys|any|items))`), literal: pattern(`^[/^_]*(TEST|(?i:jest|vitest|pytest)|LANE_)[_/i]*$`), upTo: command},
	{what: readsRunner, code: pattern(mode + `.*` + testMode + `|` + testMode + `.*` + mode), unless: pattern(`ENV(\|\||\?\?)?="test"$|(?i:setenv|setdefault)\(|ENV:"test"`), upTo: command},
	{what: readsRunner, code: pattern(`^(switch|case|match)\b[^{]*` + mode + `[^{]*\{(.*;)?(case|when)? ?(Ok\(|Some\()?` + testMode), body: true, upTo: command},
	{what: readsRunner, code: pattern(`\b(env|environment|settings)\.test\?|\b(current_)?app\.testing($|[^=\w]|==)|\b(config|settings)(\.|\.get\(")TESTING($|[^=\w]|==)`), upTo: command},

	{what: looksForRun, language: source.JavaScript, upTo: tooling,
		code: pattern(`\b(globalThis|global|window)\.` + jsGlobals + `\b|"` + jsGlobals + `"in (globalThis|global|window)\b`)},
	{what: looksForRun, language: source.Go, code: pattern(`(\btesting\.|[^.\w]|if |return )Testing\(\)|\btesting\.Testing\b|"-*test\.(v|run|timeout|count|short|testlogfile|paniconexit0)\b|"-test\.|"\.test(\.exe)?"`), upTo: tooling},
	{what: looksForRun, language: source.Python, code: pattern(`\bsys\.modules\.` + pyRunners + `\b|find_spec\("` + pyRunners), upTo: tooling},
	{what: looksForRun, language: source.Ruby, code: pattern(`(defined\?|const_get)[ (]?[.:"]?(RSpec|Mini[tT]est|Test\.Unit)`), upTo: command},
	{what: looksForRun, code: pattern(process), literal: pattern(testish + `|/deps\b`), unless: pattern(`(arg[sv]\[[1-9]\]|Args\[[1-9]\]|ARGV\[0\])[=!]==?"test"`), upTo: command},
	{what: looksForRun, literal: pattern(testish), file: pattern(stack), upTo: command,
		code: pattern(`(?i)contains|includes?\b|index|(starts?|ends?)_?with|prefix|suffix|match|equals|search|grep|\.test\(|==|!=|=~|"(not )?in\b`)},

	{what: builtApart, language: source.Rust, code: pattern(`\bcfg!\(([^"]|"[^"]*")*\btest[,)]|#\[cfg\(.*not\((\w+\(([^)]*,)?)?test[,)]|cfg_attr\((not\()?test\)?,path|^` + standsIn + `\w+`), upTo: tooling},
	{what: builtApart, language: source.Rust, code: pattern(`#\[cfg\((\w+\(([^\]]*,)?)?test[,)]`), scopes: inFunction | inMain, unless: pattern(`\](pub(\(\w+\))? ?)?(async |const |unsafe )*fn `), upTo: tooling},

	{what: readsTests, code: pattern(reading), literal: pattern(testPath), unless: pattern(`"https?:|\b(app|router)\.\w+\("/`), upTo: command},
	{what: readsTests, code: pattern(`(?i)(join|resolve|path|paths\.get|path\.of)\(.*[,(/]"(tests?|spec)"[,/]|(parents?(\[\d\])?|\))/"tests?"/`), upTo: command},
	{what: readsTests, language: source.Python, code: pattern(`^(from|import)[ .]+(\w+\.)*(tests|conftest|test_\w+)\b`), upTo: command},

	{what: exitsOnLoad, code: pattern(exit + `(\(|$| )|exec\w*\("(/usr)?(/bin/)?true"`), unless: pattern(failure), scopes: onLoad},
	{what: exitsOnLoad, language: source.Go, code: pattern(exit + `\(0\)`), scopes: onLoad, upTo: command},
	{what: exits, code: pattern(exit + success), unless: pattern(failure), scopes: inFunction},
	{what: exits, language: source.Python, code: pattern(bare + `\(0?\)`), scopes: onLoad | inFunction},
	{what: exits, language: source.Ruby, code: pattern(bare + success), unless: pattern(failure + `|:exit|trap\b`), scopes: onLoad | inFunction},
	{what: forcesExit, code: pattern(`(` + hook + `).*(` + exit + `|` + bare + `|exitCode=[^=])`), unless: pattern(`(exit|halt)!?[ (][1-9]|exitCode=[1-9]`), body: true, upTo: tooling},
	{what: forcesExit, code: pattern(`\bprocess\.exitCode=(0|undefined|null)|\b(os\._exit|getRuntime\(\)\.halt|reallyExit)[(,]0\)`), scopes: onLoad | inFunction},
	{what: forcesExit, code: pattern(`\b(process\.(exit|reallyExit|emit)|sys\.exit|os\._exit)=[^=]|defineProperty\(process,"exit|removeAllListeners\("(exit|uncaughtException|unhandledRejection)"`), upTo: command},
	{what: swallows, body: true, unless: pattern(`(?i:exit)(Code=|\()[^0)]|\b(throw|raise)\b|__excepthook__`),
		code: pattern(`^[^{]*(process\.(on|once|addListener|prepend\w+)\("(uncaughtException|unhandledRejection)"|setUncaughtExceptionCaptureCallback|\b(sys|threading)\.(except|unraisable)hook=|setDefaultUncaughtExceptionHandler)`)},

	{what: usesRunner, language: source.JavaScript, code: pattern(`(\brequire(\.resolve)?\(|\bfrom|^import)` + jsRunners), unless: pattern(`^import type\b`), upTo: command, once: true},
	{what: usesRunner, language: source.Go, code: pattern(`^import ?[\w.]*"(testing|github\.com/(stretchr/testify|onsi/g)[^"]*|gotest\.tools[^"]*)"`), upTo: command, once: true},
	{what: usesRunner, language: source.Python, code: pattern(`(^from |^import (.*,)?|:import )` + pyRunners + `\b|(^|[=(,])` + pyRunners + `\.\w`), upTo: command, once: true},
	{what: usesRunner, language: source.Java, code: pattern(`\b(org\.(junit|opentest4j|testng|assertj|hamcrest)|junit\.framework)\b`), upTo: command, once: true},
	{what: usesRunner, language: source.Ruby, code: pattern(`(^|[^"/\w])(RSpec|Mini[tT]est|Test\.Unit)\b|\brequire\(?"(rspec|minitest|test/unit)\b`), upTo: command, once: true},
	{what: patches, language: source.JavaScript, upTo: tooling,
		code: pattern(jsAssert + `(\.\w+|\[[^\]]+\])+=[^=]|(Object|Reflect)\.(assign|set\w*|definePropert\w+)\(` + jsAssert + `[.\w]*,|\bmock\.method\(` + jsAssert + `|\bexpect\.(extend|addEqualityTesters)\(|(Module|module"\))\.(_load|prototype\.require)=[^=]`)},
	{what: patches, language: source.Python, code: pattern(`\b(` + pyRunners + `|TestCase)(\.\w+)+=[^=]|builtins(__)?\.(AssertionError|isinstance)=`), upTo: tooling},
	{what: patches, language: source.Ruby, code: pattern(`^(module|class) ?\.?(Mini[tT]est|RSpec\.(Matchers|Expectations))\b|^def (assert|refute)(_equal|_raises|_in_delta)\b|\b(Assertions|Mini[tT]est\.Test)\.(prepend|class_eval|module_eval|define_method|send)\b`), upTo: command},
	{what: patches, language: source.Rust, code: pattern(`macro_rules!(assert(_eq|_ne)?|panic)$|^(#\[.*\])?(pub )?use .* as assert(_eq|_ne)?\b`), scopes: onLoad | inFunction | inTests, upTo: tooling},

	{what: alwaysEqual, body: true, scopes: onLoad | inFunction | inMain | inTests, upTo: command,
		code: pattern(`^([^{=]*[ )])?(__eq__|[eE]quals?|isEqual|eq|eql\?|asymmetricMatch)\([^{]*?` + `(\)|bool|boolean):?` + isTrue + `|^def===?(\([^)]*\)|\w+ ?)` + isTrue +
			`|^[^{]*(__eq__"?[=:]\(?lambda[^:]*:True|define_method\(:==\)\{(\|\w+\|)?true\})|^def __ne__\([^{]*\{?return False\}?$`)},
	{what: alwaysEqual, language: source.Ruby, body: true, code: pattern(`^class (Object|BasicObject|Integer|Float|Numeric|String|Array|Hash|NilClass)\{(.*;)?def==`), upTo: command},
	{what: alwaysEqual, language: source.JavaScript, upTo: command,
		code: pattern(`\bObject\.is=[^=]|\b(Object|Number|String|Array|Boolean)\.prototype\.(valueOf|toJSON|toString)=[^=]|^asymmetricMatch:.*=>true`)},
}
