package program

import "github.com/lanekeeper/lanekeeper/internal/policy/bar/source"

const (
	replacesBuiltIn = "replaces a built-in that assertions may use"
	bendsEquality   = "makes a value equal to what it is not"
	endsRunner      = "can end the test runner early"
	touchesReports  = "reaches for the tests' reports"
)

const (
	jsBuiltIns = `\b(Object|Array|String|Number|Boolean|BigInt|Symbol|RegExp|Date|Map|Set|Promise|Function|JSON|Math|Reflect|Error)`
	rubyCore   = `(Object|BasicObject|Kernel|Comparable|Integer|Float|Numeric|String|Symbol|Array|Hash|NilClass|TrueClass|FalseClass|Exception|SystemExit)`
	// equality heads a method that says whether two values are the same.
	equality = `^(([^{=]*[ )])?(__eq__|__ne__|[eE]quals?|eq|ne|eql\?)\(|def( \w+\.)?(===?|!=))`
)

// interference is the ways by which a program can change what its tests conclude, without knowing of them.
var interference = []rule{
	{what: replacesBuiltIn, language: source.JavaScript, upTo: command, unless: pattern(`Error\.(stackTraceLimit|prepareStackTrace)=`),
		code: pattern(`(^|[^.\w]|global(This)?\.)` + jsBuiltIns + `(\.prototype)?(\.\w+|\[[^\]]+\])=[^=]|\bglobal(This)?\.` + jsBuiltIns + `=[^=]|` +
			`\b(definePropert\w+|assign|setPrototypeOf)\(` + jsBuiltIns + `(\.prototype)?,|\bprocess\.std(out|err)\.write=[^=]`)},
	{what: replacesBuiltIn, language: source.Python, upTo: command,
		code: pattern(`\b(builtins|__builtins__)(\.__dict__)?(\.[A-Za-z]\w*|\[[^\]]+\])=[^=]|^(math|operator|json|re|difflib|warnings|time)\.\w+=[^=]|\bsys\.(settrace|setprofile)\(|\.__code__=[^=]`)},
	{what: replacesBuiltIn, language: source.Ruby, upTo: command, body: true,
		code: pattern(`^(class|module) ?\.?` + rubyCore + `\{(.*;)?(def|alias|alias_method|define_method)[ (:]*(==|!=|<=>|=~|(eql|equal|include|match|nil|empty|is_a|kind_of)\?|(raise|exit|abort|inspect|at_exit)\b)|^\.?` + rubyCore + `\.(prepend|class_eval|module_eval|define_method|send\(:(prepend|define_method))|^TracePoint\.`)},
	{what: replacesBuiltIn, outsideCommands: true, code: pattern(`\bSystem\.set(Out|Err|SecurityManager)\(|\bpanic\.set_hook\(|^os\.(Stdout|Stderr|Args)=`)},

	{what: bendsEquality, upTo: command, body: true, code: pattern(equality + `[^{]*\{.*(\b(abs|Abs|isclose|round)\b|\b(o|other|obj|rhs|that)(==| in ?[(\[]|\.equals\()("[^"]|-?\d)|"\.equals\((o|other|obj)\)|instanceof (String|Number|Integer)\b)`)},
	{what: bendsEquality, upTo: command, body: true, code: pattern(`^class \w+(\((str|bytes|int|float|list|dict|tuple)\)|<(String|Array|Hash))\{(.*;)?def( __(eq|ne)__|==)|^def \w+\.==|^define_singleton_method\(:==|^\w+\.define_singleton_method\(:==`)},
	{what: bendsEquality, upTo: command, once: true, code: pattern(`Symbol\.toPrimitive|\basymmetricMatch\b|\.(valueOf|toJSON|__eq__)=[^=]|^valueOf(:|\(\)$)|[(,]"(valueOf|toJSON)",|"__eq__":|^__eq__=lambda|^impl PartialEq<(f32|f64|bool)>`)},

	{what: endsRunner, outsideCommands: true, code: pattern(`(?i:kill|killpg|raise_signal)[( ](.*[(,.])?(p?pid\b[,)]?$|process\.p?pid|[gG]etp?pid|\$\$)|\b(syscall\.Exec|os\.exec[lv]p?e?|process\.reallyExit|ExitProcess)\(|ProcessHandle\.current\(\).*destroy`), unless: pattern(`[kK]ill[( ].*[(,]pid\)?$|\(pid\)$`)},
	{what: forcesExit, scopes: inFunction, code: pattern(exit + `\([^)]`), unless: pattern(failure + `|\([A-Z][\w.]+\)`), once: true},
	{what: touchesReports, upTo: command, code: pattern(`"[^"]*(test-results|test-reports?|\bTEST-[^"]*\.xml|\.snap|lcov\.info)\b[^"]*"`)},
}
