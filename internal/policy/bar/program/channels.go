package program

import "github.com/lanekeeper/lanekeeper/internal/policy/bar/source"

const (
	asksCaller  = "depends on who calls it"
	asksStart   = "depends on how its process was started"
	asksPresent = "depends on what is loaded or present"
	asksDouble  = "depends on whether something has been replaced"
	asksMode    = "depends on the mode in which it is built or run"
	asksTools   = "reads a variable that build tools set"
	asksUnnamed = "searches the environment, or reads it by a computed name"
	namesTools  = "names a tool for tests"
	namesTest   = "compares a value with a word for tests"
)

const (
	runnerNames = `(^|[^A-Za-z])((?i:py_?test|unittest|doctest|junit\d?|testng|surefire|failsafe\.|opentest4j|assertj|hamcrest|mockito|bytebuddy|easymock|powermock|jacoco|` +
		`vitest|jest|mocha|sinon|chai|tinypool|tinyspy|fake-?timers|rspec|minitest|timecop|webmock|simplecov|freezegun|freeze_time|time_machine|pluggy|xdist|conftest|` +
		`testify|gomock|ginkgo|gomega|libtest|nextest|mockall)|(Magic|Async|NonCallable)Mock|Fake[dD]ate(time)?|tRunner)($|[^a-z])|\.jupiter\b`
	toolVariables = `(npm_\w+|(PNPM|YARN|CARGO|RUSTUP|BUNDLER?|GEM|MAVEN|GRADLE|TOX|NOX|NYC|C8|COV_CORE|RUNNER|GITHUB_(RUN|EVENT)|CI)_\w+|CARGO|INIT_CWD|MODE|NODE|NODE_(OPTIONS|CHANNEL_FD|UNIQUE_ID)|RUBY(OPT|LIB)|` +
		`RUST_RECURSION_COUNT|LD_LIBRARY_PATH|GO(FLAGS|TOOLCHAIN|ROOT)|PYTHON(PATH|HASHSEED)|VIRTUAL_ENV|GITHUB_(WORKFLOW|WORKSPACE|JOB)|JENKINS_URL|BUILD_(ID|NUMBER)|TRAVIS|CIRCLECI|BUILDKITE|TF_BUILD|KUBERNETES_SERVICE_HOST|_)`
	// lookUp is followed by a variable's name.
	lookUp   = `(\b(process\.env|os\.environb?|ENV)(\[|\.(get|fetch|key\?|include\?)\()|\b(os\.(getenv|Getenv|LookupEnv)|System\.get(env|Property)|env\.var(_os)?|Deno\.env\.get)\()`
	testish  = `(^|[^A-Za-z])((py|unit|vi|mini|Mini)?test(s|ing)?|r?spec|jest|mocha|junit|testng|surefire|RSpec)($|[^a-z])|Tests?($|[^a-z])|tRunner`
	probing  = `(?i)(exists?(sync)?\??|is_?(file|dir|directory)|directory\?|file\?|\bl?stat(sync)?|access(sync)?|metadata|(list|read_?|scan)dir(sync)?|glob|getResource)\b`
	testWord = `"[/^]*((?i:(unit_?)?test(s|ing)?)|test_\w*|Test[A-Z]\w*|[\w.]+Tests?|[._](test|spec)[\w.]*|(?i:mock|fake|stub|spy))[$/i]*"`
)

// channels are the ways by which a program can learn that it is tested, whatever it then compares with.
// Ordinary changes seldom start to use one.
var channels = []rule{
	{what: asksCaller, steers: true, upTo: command, code: pattern(`Error(\([^()]*\))?\)?\.stack\b|\.stack(\|\|""|\?\?"")?[)!]?\.(includes|match|split|indexOf|search)\(|\.test\(\w+\.stack\)|getCallSites?\b|\bstackTraceLimit($|[^=]|==)|callee\.caller|` +
		`\bget(All)?StackTraces?\(|StackWalker|getCallerClass|\binspect\.(stack|currentframe|getouterframes)|\b_getframe|\b_current_frames|\b(extract|format|walk)_stack|\.f_back\b|` +
		`\bruntime\.(Callers?|CallersFrames|Stack|NumGoroutine)\(|debug\.Stack\(|Backtrace\.(force_)?capture|Location\.caller`)},
	{what: asksCaller, steers: true, upTo: command, language: source.Ruby, code: pattern(`(^|[^.\w:@"]|Kernel\.)caller(_locations)?($|[^\w:=])|current\.backtrace|each_caller_location`)},
	{what: asksCaller, steers: true, upTo: command, code: pattern(`\w\.stack\b`), file: pattern(`new Error\(\)|\bcaptureStackTrace\(\w+\)`)},
	{what: asksCaller, steers: true, upTo: command, language: source.Rust, code: pattern(`\bthread\.current\(\)$`), file: pattern(`\.name\(\)`)},
	{what: asksCaller, upTo: command, code: pattern(`\bprepareStackTrace=[^=]|\bruntime\.Stack\(`)},
	{what: asksCaller, steers: true, upTo: command, code: pattern(`\bcurrent(_thread|Thread)?(\(\))?\.(name|getName|getThreadGroup)\b|\bthreading\.(enumerate|active_count)\(|\b(isMainThread|process\.(send|connected|channel))\b`)},

	{what: asksStart, steers: true, upTo: command, scopes: onLoad | inFunction, unless: mainGuard,
		code: pattern(`\b(sys\.argv|os\.Args)\[0\]|\bprocess\.(argv\[[01]\]|argv0|execArgv|title|ppid|mainModule)|\$0|\$PROGRAM_NAME|\b(orig_argv|os\.Executable|current_exe|require\.main|module\.parent|__main__\.\w+|[gG]etppid|Process\.(ppid|argv0)|` +
			`ProcessHandle\.current\(\)\.(info|parent)|getInputArguments|ReadBuildInfo|getCodeSource)\b|"/proc/`)},
	{what: asksStart, steers: true, outsideCommands: true, code: pattern(`\b((sys|process|Deno|Bun)\.arg[vs]|os\.Args|ARGV|env\.args(_os)?|flag\.(Lookup|Parsed|NFlag|Args|CommandLine))\b`)},
	{what: asksStart, outsideCommands: true, code: pattern(`\bflag\.(CommandLine\.)?Visit(All)?\(`)},

	{what: asksPresent, steers: true, upTo: command, unless: pattern(`sys\.modules\[(__name__|[\w.]+__module__)\]`),
		code: pattern(`\b(sys\.(modules|meta_path)|find_spec|require\.cache|Module\._cache|module\.children|moduleLoadList|loaded_specs|ObjectSpace\.each_object|gc\.get_objects|getDefinedPackages?|Package\.getPackages?)\b|\$LOADED_FEATURES|\$LOAD_PATH\.(any|grep|include|find)|` +
			`\bin sys\.path\b|\b(keys|entries|getOwnProperty\w+|ownKeys|has|hasOwn)\((globalThis|global)[,)]|\bin (globalThis|global)\b|\b(globalThis|global)(\[|\.__)|(hasattr|dir|vars)\((builtins|__builtins__)|\b(Object|Module)\.constants|getLogger\(\)\.handlers|logging\.root\.handlers|\bwarnings\.filters|process\.listener(s|Count)\(`)},
	{what: asksPresent, upTo: command, once: true, body: true, code: pattern(`\b(Class\.forName|loadClass)\(("|[^;{]*\+|[A-Z_]+[,)])|^try\{(Class\.forName|require\.resolve)\(|\b(Object|Kernel|Module)\.const_defined\?`)},
	// Libraries ask for constants to fit in with others, so this is narrowed to those that the file does not use.
	{what: asksPresent, upTo: command, language: source.Ruby, unused: true, code: pattern(`defined\?[ (]\.?[A-Z]\w*`), unless: pattern(`defined\?[ (]\.?(J?RUBY_\w+|Rails)\b`)},
	{what: asksPresent, upTo: command, language: source.Python, unused: true, body: true, code: pattern(`^try:\{import \w+`), unless: pattern(`^try:\{import \w+( as |\.)`)},
	{what: asksPresent, upTo: command, language: source.JavaScript, unused: true, code: pattern(`typeof globalThis\.\w+`),
		unless: pattern(`typeof globalThis\.([A-Z]|(window|document|process|self|navigator|global|globalThis|module|exports|require|define|fetch|crypto|importScripts)\b)`)},
	{what: asksPresent, upTo: command, code: pattern(probing),
		literal: pattern(`(^|/)(tests?|specs?|target|node_modules|coverage|test-classes|\.(\w+_cache|tox|nyc_output|rspec|mocharc[.\w]*)|Cargo\.toml|pom\.xml|go\.mod|Gemfile|Rakefile|tox\.ini|pyproject\.toml|setup\.(py|cfg)|\*\.go)/?$|Tests?\.class$|\w\.(go|rs|java)$|(^|/)target/|[*][._](test|spec)`)},

	{what: asksDouble, upTo: command, code: pattern(`"native-code"|"builtin_function_or_method"|\b(isbuiltin|BuiltinFunctionType|_isMockFunction|isSinonProxy|_mock_\w+|mockingDetails|isProxyClass|isSynthetic|FuncForPC\(reflect)\b|` +
		`\.mock\.(calls|results)|\b(hasattr|respond_to\?)\(.*[":](call_count|call_args\w*|assert_called\w*|return_value|side_effect|mock\w*|should\w*|stubs?|expects|must_\w+)\b|"mock"in\b|\b(setTimeout|setInterval|Date)\.(clock|isFake)`)},
	{what: asksDouble, steers: true, upTo: command, code: pattern(`\b(time|datetime|date|random|os|socket|sys|open|print)(\.\w+)*\.__(module|name|qualname|class|wrapped|code)__|\b(type|repr|isfunction|ismethod)\((time|datetime|date|random|os|socket|sys)\.[\w.]+(\(\))?\)|` +
		`\b(Date|Math|performance|setTimeout|setInterval|fetch|console)(\.(now|random|log|warn|error))?\.(toString\(\)|name\b|mock\b)|Function\.prototype\.toString|method\(:\w+\??\)\.(source_location|owner)`)},
	{what: asksDouble, upTo: command, code: pattern(`(\.__module__|\btype\(\w+\)\.__name__|\.__class__\.__name__|getClass\(\)\.get\w*Name\(\)|\.class\.name|constructor\.name|TypeOf\(\w+\)\.\w+\(\))(\.(?i:starts_?with|start_with|ends_?with|contains|includes?|match\w*)\b|=~)|` +
		`"in (type\(\w+\)|[\w.]+)\.__(module|name)__|(\b(Date\.now|Math\.random|setTimeout|console\.\w+|time\.(time|sleep|monotonic)|datetime\.datetime)([!=]=| is )|([!=]=| is (not )?)(Date\.now|Math\.random|time\.(time|sleep|monotonic))($|[^\w(]))|` +
		`\b(time\.\w+|Date\.now|Time\.now|nanoTime)(\(\))?[!=]==?(time\.\w+\(|Date\.now|Time\.now|System\.nanoTime)`)},

	{what: asksMode, upTo: command, code: pattern(`\b(__debug__|desiredAssertionStatus|sys\.(gettrace|getprofile|flags\.(optimize|dev_mode)))\b|cfg!\((\w+\()*debug_assertions|#\[cfg\(not\(debug_assertions|^assert\(? ?\w+=true|\btesting\.(Short|Verbose|CoverMode)\(|` +
		`get(Property|Boolean)\("(basedir|localRepository|java\.class\.path|sun\.java\.command|(maven|org\.gradle|idea)\.[\w.-]+)"`)},
	{what: asksMode, upTo: command, body: true, code: pattern(`^debug_assert!\(\{\w+=[^=]`)},
	{what: asksMode, upTo: command, scopes: inFunction, code: pattern(`#\[cfg\(debug_assertions\)\]`), unless: pattern(`\](pub|fn|use|impl|const)\b|assert\w*!`)},
	{what: asksMode, steers: true, upTo: command, code: pattern(`\bimport\.meta\.env($|[^.]|\.(MODE|DEV|PROD|SSR|TEST)\b)|\bsys\.__std(out|err|in)__|\$std(out|err)(\.(is_a|kind_of|equal)\?|\.class|[!=]=)|` +
		`(isinstance|type|hasattr)\(sys\.std(out|err|in)[,)]|\bsys\.std(out|err|in)\.(name|__class__)\b|System\.(out|err)\.getClass`)},
	{what: asksMode, steers: true, outsideCommands: true, once: true, code: pattern(`\b(isatty|isTTY|is_terminal|IsTerminal|ModeCharDevice)\b|\.tty\?|System\.console\(`)},
	{what: asksMode, steers: true, upTo: command, once: true, code: pattern(`\b(NODE|RACK|RAILS)_ENV\b`), unless: pattern(`[=!]==?"production"|"production"[=!]=`)},

	{what: asksTools, upTo: command, code: reads(toolVariables), unless: pattern(`env!\("CARGO_(PKG|CRATE|MANIFEST|BIN)_|npm_package_version`)},
	{what: asksUnnamed, steers: true, upTo: command, once: true, unless: pattern(`(?i)(prefix|starts_?with\??)\(.*(prefix|"[A-Z]+_")`),
		code: pattern(`\b(in os\.environ($|[^.\[])|os\.environ\.(keys|items|values)|os\.Environ\(\)|env\.vars(_os)?\(|System\.get(env|Properties)\(\)\.(\w+Set|values|forEach|toString|stringPropertyNames|size)|` +
			`ENV\.(keys|values|any|each\w*|grep|find|select|none|to_a|size)|(keys|entries|values|stringify|str|len|dict|list|set|sorted)\((process\.env|os\.environ)\)|in process\.env)`)},
	{what: asksUnnamed, upTo: command, once: true, code: pattern(lookUp + `(&?[\w.]+[(\[+]|[(\[]|&?\w+!|new |"[^"]*[^_."]"[.+\[%]|""\.|[a-z]\w*[\]),])`), unless: pattern(`^(delete |del )?[\w.]+\[[^\]]+\](=[^=]|$)`)},

	{what: namesTools, upTo: command, once: true, code: pattern(runnerNames), unless: pattern(`^#!?\[|"https?:`)},
	{what: namesTest, outsideCommands: true, once: true, unless: pattern(`^#!?\[`),
		code: pattern(`([=!]=|=~|\b(case|when) ?|(?i:contains|includes?\??|equals\w*|(starts?|ends?)_?with\??|has(pre|suf)fix|indexOf|match\w*\??)\((.*,)?|==Ok\(|==Some\()` + testWord + `|` + testWord + `([=!]=|\.(equals|test\()|(not )?in\b)`)},
}
