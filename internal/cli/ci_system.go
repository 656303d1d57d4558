package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lanekeeper/lanekeeper/internal/cli/ci"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
)

// ciSystem is how one CI system talks to a job. Its strings name environment variables.
type ciSystem struct {
	forge   forge.Kind
	read    func(getenv func(string) string, payload []byte, o ci.Options) (ci.Event, error)
	apiURL  string
	payload string
	// summary and outputs hold the paths of files to append to.
	summary, outputs string
}

var ciSystems = map[string]ciSystem{
	"github": {forge.GitHub, ci.GitHub, "GITHUB_API_URL", "GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT"},
	"gitlab": {forge.GitLab, ci.GitLab, "CI_API_V4_URL", "TRIGGER_PAYLOAD", "LANEKEEPER_SUMMARY", "LANEKEEPER_OUTPUT"},
}

// event gives the job's event, if it asks for a lane and its author may.
func (c ciSystem) event(ctx context.Context, settings ciSettings) (e ci.Event, err error) {
	var payload []byte
	if path := os.Getenv(c.payload); path != "" {
		if payload, err = os.ReadFile(path); err != nil {
			return e, fmt.Errorf("%s: %w", c.payload, err)
		}
	}
	if e, err = c.read(os.Getenv, payload, settings.Options); err == nil && e.OpenToAnyone() {
		err = c.authorize(ctx, e, settings)
	}
	if err != nil {
		return e, err
	}
	if e.Author.Login, err = c.author(ctx, e, settings); err != nil || !e.PullRequest {
		return e, err
	}
	client, err := c.connect(ctx, e, settings.token)
	if err != nil {
		return e, err
	}
	pull, err := client.PullBranches(ctx, e.Number)
	if err != nil {
		return e, fmt.Errorf("reading pull request %d: %w", e.Number, err)
	}
	return e.OnPullRequest(pull.Base, pull.Head, pull.Fork)
}

// authorize asks the forge, because no payload says who has write access. GitHub's
// author_association does not: members and collaborators may have read access alone.
func (c ciSystem) authorize(ctx context.Context, e ci.Event, settings ciSettings) error {
	login := e.Person.Login
	if len(settings.allow) > 0 {
		if !containsFold(settings.allow, login) {
			return ci.Ignored(login + " is not among those who are allowed to ask")
		}
		return nil
	}
	client, err := c.connect(ctx, e, settings.token)
	if err != nil {
		return err
	}
	switch may, err := client.MayPush(ctx, login, e.Person.ID); {
	case err != nil:
		return fmt.Errorf("asking whether %s has write access: %w", login, err)
	case !may:
		return ci.Ignored(login + " has no write access to the repository, as far as the token can see")
	}
	return nil
}

// author gives the login of whoever opened the issue or pull request. It asks the forge only if the answer could keep someone from signing off.
func (c ciSystem) author(ctx context.Context, e ci.Event, settings ciSettings) (string, error) {
	unnamed := e.Author.Login == "" && e.Author.ID != 0 && e.Author.ID != e.Person.ID
	if !unnamed && e.Kind != ci.Queued || len(settings.Users) == 0 {
		return e.Author.Login, nil
	}
	client, err := c.connect(ctx, e, settings.token)
	if err != nil {
		return "", err
	}
	ask, about := client.Login, e.Author.ID
	if e.Kind == ci.Queued {
		ask, about = client.PullAuthor, e.Number
	}
	login, err := ask(ctx, about)
	if err != nil {
		return "", fmt.Errorf("asking who opened the issue or pull request: %w", err)
	}
	return login, nil
}

func (c ciSystem) connect(ctx context.Context, e ci.Event, token string) (*forge.Client, error) {
	// Without the job's word for the API's address, the payload would choose where the token goes.
	api := os.Getenv(c.apiURL)
	if token == "" || api == "" {
		return nil, fmt.Errorf("%s has to be asked about this event, which takes LANEKEEPER_TOKEN and %s", c.forge, c.apiURL)
	}
	return forge.Connect(ctx, forge.Config{Kind: c.forge, RepositoryURL: e.Repository, APIURL: api, Credentials: forge.Credentials{Token: token}})
}

// stopCommands keeps GitHub's runner from obeying what is printed until resume is
// called. GitLab's obeys only escape sequences, which are never printed.
func (c ciSystem) stopCommands(log io.Writer) (resume func()) {
	if c.forge != forge.GitHub {
		return func() {}
	}
	token := rand.Text()
	fmt.Fprintf(log, "::stop-commands::%s\n", token)
	return func() { fmt.Fprintf(log, "::%s::\n", token) }
}

func (c ciSystem) report(log io.Writer, result ciResult) error {
	summary := result.summary()
	return errors.Join(
		terminal.WritePrintable(log, "\n"+summary),
		appendTo(os.Getenv(c.summary), summary),
		appendTo(os.Getenv(c.outputs), result.outputs()),
	)
}

func appendTo(path, content string) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}
