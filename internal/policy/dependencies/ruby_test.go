package dependencies

var rubySamples = []sample{
	{name: "Gemfile", path: "Gemfile", want: "a b c d e", text: `source "https://example.com"
gemspec
gem 'a', '~> 1' # gem 'no'
group(:test) { gem("b", require: false); gem "c" if RUBY_VERSION =~ /it's#/ }
=begin
gem "no"
=end
puts "gem 'no' #{ENV["X"]}"
gem(
  "d"
)
send(:gem, "e")
eval_gemfile "shared.gemfile"
__END__
gem "no"
`},
	{name: "gemspec", path: "own.gemspec", want: "a b c", text: `Gem::Specification.new do |gem|
  gem.name = "own"
  gem.description = <<~TEXT
    This gem isn't large.
  TEXT
  gem.files = %w[gem "no"] + list.split($/)
  gem.add_dependency "a", ">= 1"
  gem.add_runtime_dependency(%q<b>.freeze, [">= 0"]) if gem.respond_to? :add_runtime_dependency
  gem.add_development_dependency 'c'
end
`},
	{name: "variable", path: "Gemfile", text: "\n%w[a].each { |g| gem g }", wantDoubt: "line 2: the name given to gem is computed"},
	{name: "interpolation", path: "Gemfile", text: `gem "a#{b}"`, wantDoubt: "computed"},
	{name: "concatenation", path: "Gemfile", text: `gem "a" + "b"`, wantDoubt: "computed"},
	{name: "method", path: "Gemfile", text: `gem "ab".reverse`, wantDoubt: "computed"},
	{name: "include", path: "Gemfile", text: `eval_gemfile "more.rb"`, wantDoubt: "name it NAME.gemfile"},
	{name: "open heredoc", path: "Gemfile", text: "x = <<A\ngem 'a'", wantErr: "never closed"},
	{name: "lock", path: "Gemfile.lock", want: "a b c", text: `PATH
  remote: .
  specs:
    own (1.0)
      a

GIT
  remote: https://example.com/c.git
  specs:
    c (1.0)

GEM
  remote: https://example.com/
  specs:
    a (1.0-x86_64-linux)
      b (>= 1)
    b (1.0)

PLATFORMS
  ruby

DEPENDENCIES
  c!
  own!

BUNDLED WITH
   2.5.0
`},
	{name: "lock conflict", path: "Gemfile.lock", text: "GEM\n<<<<<<< HEAD\n", wantErr: "line 2"},
}
