// Package feedback gives an agent quick feedback while it works: a denial before a
// tool call, and policy and checks before it stops. It decides nothing.
//
// It has two sides. Ask, Done and Main run in the sandbox, and do all reading of
// the checkout. Coach runs in the warden, which cannot see it.
package feedback

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// Options are what a Coach needs of the warden.
type Options struct {
	Task protocol.AgentTask
	Base string
	// Repo is asked only for objects, and not before the first request.
	Repo *git.Repo
	// Run runs a command in the checkout, in the sandbox, beside the agent. It applies
	// the timeout. Once the agent has ended it must refuse, since requests may still be waiting.
	Run func(context.Context, protocol.ResolvedCommand, io.Writer) (sandbox.Exit, error)
	// Share writes a file for the agent to read.
	Share func(path string, content []byte) error
	// Denied is called once for each rule that denies a call, never concurrently.
	Denied func(policy.Violation)
	// ReadQuestion returns what the agent has written to protocol.QuestionFile, if anything.
	ReadQuestion func(context.Context) string
	// StopLimit is how long the stop hook may take, or 0 for no limit.
	StopLimit time.Duration
	Log       io.Writer
}

// Coach is the warden's side, for one attempt. It takes every request as hostile.
type Coach struct {
	options Options
	referee *referee
	mcp     *mcp.Server

	asking, looping *turnstile
	// refusals, told and tried belong to whoever has passed looping.
	refusals int
	told     map[bar.Moved]bool
	tried    map[string]trialResult
	order    atomic.Pointer[trialOrder]

	mu     sync.Mutex
	logged int
	asked  string
}

// Bounds on what the sandbox can make the warden do.
const (
	maxAsking    = 2
	maxAskQueue  = 64
	maxLoopQueue = 4
	maxLogLines  = 1000
	maxMCPSize   = 1 << 20
	// bodyTimeout keeps a request that never ends from holding its turn.
	bodyTimeout = 10 * time.Second
)

// New returns a Coach. It fails if a rule is not valid.
func New(options Options) (*Coach, error) {
	options.Task.Feedback = withoutHeldOut(options.Task.Feedback)
	referee, err := newReferee(options.Task, options.Repo, options.Base)
	if err != nil {
		return nil, err
	}
	c := &Coach{
		options: options,
		referee: referee,
		mcp:     mcp.NewServer(&mcp.Implementation{Name: "lanekeeper", Version: strconv.Itoa(protocol.Version)}, nil),
		asking:  newTurnstile(maxAsking, maxAskQueue),
		looping: newTurnstile(1, maxLoopQueue),
		told:    map[bar.Moved]bool{},
		tried:   map[string]trialResult{},
	}
	AddTool(c.mcp, &mcp.Tool{
		Name: "verify",
		Description: "Judge your change by the lane's policy, then run the lane's checks, cheapest first, until one fails. " +
			"Also says what would make the change wait for a person, such as a changed test. " +
			"Answers in one screen. Call it before you say that you are done.",
	}, func(ctx context.Context, _ struct{}) (string, error) {
		a, err := c.verify(ctx)
		return a.Text, err
	})
	AddTool(c.mcp, &mcp.Tool{
		Name: "ask",
		Description: "Ask a person for a decision or a wider scope, if you cannot go on without it. " +
			"This ends your run, and the lane waits for the answer.",
	}, c.askTool)
	return c, nil
}

// MCP returns the server behind protocol.MCPPath, which can take more tools.
func (c *Coach) MCP() *mcp.Server { return c.mcp }

// AddTool adds a tool that answers in text.
func AddTool[In any](server *mcp.Server, tool *mcp.Tool, answer func(context.Context, In) (string, error)) {
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		text, err := answer(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	})
}

// Register adds the routes of the hooks and of MCP.
func (c *Coach) Register(mux *http.ServeMux) {
	route(mux, askPath, c.ask)
	route(mux, donePath, func(_ http.ResponseWriter, r *http.Request) (answer, error) { return c.done(r.Context()) })
	route(mux, verifyPath, func(_ http.ResponseWriter, r *http.Request) (answer, error) { return c.verify(r.Context()) })
	route(mux, termsPath, func(http.ResponseWriter, *http.Request) (terms, error) {
		task := c.options.Task.Feedback
		return terms{Base: c.options.Base, Rules: task.Rules, Scope: task.Scope, Selection: task.Selection, Order: c.order.Load()}, nil
	})
	mux.Handle(protocol.MCPPath, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return c.mcp }, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: maxMCPSize, PropagateRequestCancellation: true,
	}))
}

var errBadQuestion = errors.New("the question cannot be read")

func route[T any](mux *http.ServeMux, path string, serve func(http.ResponseWriter, *http.Request) (T, error)) {
	mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		switch body, err := serve(w, r); {
		case err == nil:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(body) // nobody is left to tell
		case errors.Is(err, errBadQuestion):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case errors.Is(err, errBusy):
			http.Error(w, err.Error(), http.StatusTooManyRequests)
		default:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
}

func (c *Coach) ask(w http.ResponseWriter, r *http.Request) (answer, error) {
	leave, err := c.asking.enter(r.Context())
	if err != nil {
		return answer{}, err
	}
	defer leave()

	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(bodyTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxQuestionSize))
	if err != nil {
		return answer{}, fmt.Errorf("%w: %w", errBadQuestion, err)
	}
	_ = connection.SetReadDeadline(time.Time{})
	q, err := decodeQuestion(body)
	if err != nil {
		return answer{}, fmt.Errorf("%w: %w", errBadQuestion, err)
	}

	violations, err := c.referee.judge(r.Context(), q)
	if err != nil || len(violations) == 0 {
		return answer{OK: true}, err
	}
	again := q.Draft && c.referee.mayIgnore(q.Files)
	if !again {
		c.record(violations)
	}
	return answer{Again: again, Text: denial(violations, c.options.Base)}, nil
}

// record counts a call once for each rule, however many files it names.
func (c *Coach) record(violations []policy.Violation) {
	c.mu.Lock()
	var rules []string
	for _, v := range violations {
		if !slices.Contains(rules, v.Rule) {
			rules = append(rules, v.Rule)
			c.options.Denied(v)
		}
	}
	c.mu.Unlock()
	for _, v := range violations[:min(len(violations), deniedLines)] {
		c.log(v.String())
	}
}

func (c *Coach) log(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch c.logged++; {
	case c.logged <= maxLogLines:
		fmt.Fprintf(c.options.Log, "[lanekeeper] %s\n", line)
	case c.logged == maxLogLines+1:
		fmt.Fprintf(c.options.Log, "[lanekeeper] feedback is no longer logged after %d lines; denials are still counted\n", maxLogLines)
	}
}
