package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge/static"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// lazyScanner is built by the first step that needs it.
type lazyScanner struct {
	once    sync.Once
	scanner *scan.Scanner
	err     error
}

func (j *job) scanner() (*scan.Scanner, error) {
	lazy := &j.scanning
	lazy.once.Do(func() {
		if lazy.scanner, lazy.err = scan.New(j.Scan); lazy.err != nil {
			lazy.err = &protocol.Problem{Obstacle: reason.ScanInvalid, Message: lazy.err.Error()}
		}
	})
	return lazy.scanner, lazy.err
}

// scanned is the outcome of one of the built-in scans.
type scanned struct {
	findings []scan.Finding
	// where completes "found nothing in".
	where string
	// fault is a failure that is no finding. It completes a sentence that starts with the check's name.
	fault string
	// advice is for the agent.
	advice []string
}

// runScan gives the result of SecurityCheck, from the scan of the change, or of ReportCheck. Neither needs a sandbox.
func (w *warden) runScan(ctx context.Context, check protocol.ResolvedCheck, change static.Scan, inputs string) (result protocol.CheckResult, err error) {
	result, s := protocol.CheckResult{Definition: check.Definition, Inputs: inputs}, scannedChange(change)
	if check.Name == protocol.ReportCheck {
		if s, err = w.scanAccount(ctx); err != nil {
			return result, err
		}
	}

	summary, log := w.summary(check.Step, check.Name), output.NewLog()
	summary.Passed, summary.Story, summary.Detail = s.fault == "" && len(s.findings) == 0, s.story(), s.detail()
	if !summary.Passed {
		result.Fingerprint = s.fingerprint()
	}
	for _, f := range s.findings {
		fmt.Fprintln(log, f)
	}
	fmt.Fprintf(log, "[lanekeeper] %s %s\n", check.Name, summary.Story)
	return w.conclude(ctx, result, summary, log)
}

func scannedChange(change static.Scan) scanned {
	if change.Fault != "" {
		return scanned{fault: "found that " + change.Fault, advice: []string{"Take the file out of the change."}}
	}
	s := scanned{findings: change.Findings, where: "what was added to " + text.Count(change.Files, "file")}
	if slices.ContainsFunc(s.findings, func(f scan.Finding) bool { return f.Rule != scan.RuleSQL }) {
		s.advice = append(s.advice, "Take what was found out of these lines and names. Read a secret from the environment, and use a made-up value for a name or an identifier.")
	}
	if slices.ContainsFunc(s.findings, func(f scan.Finding) bool { return f.Rule == scan.RuleSQL }) {
		s.advice = append(s.advice, "Pass values to a query as parameters, and keep them out of its text. Choose a name or a sort order from a fixed list.")
	}
	return s
}

func (w *warden) scanAccount(ctx context.Context) (scanned, error) {
	scanner, err := w.scanner()
	if err != nil {
		return scanned{}, err
	}
	account, err := w.readAccount(ctx, w.Verify.Account)
	if err != nil {
		return scanned{}, err
	}
	readOnly := w.Verify.Selection.Mode == protocol.ModeReadOnly
	if readOnly && account.Report.Text == "" {
		return scanned{
			fault:  "found no report, which is all that a read-only lane yields",
			advice: []string{"Give your answer as your last message, or write it to the file $LANE_REPORT_FILE."},
		}, nil
	}

	s := scanned{where: "the report and the commit message"}
	recheck := func(name string, passage scan.Passage, advice string) error {
		findings, err := scanner.Recheck(ctx, passage)
		for _, f := range findings {
			f.File = name
			s.findings = append(s.findings, f)
		}
		if len(findings) > 0 {
			s.advice = append(s.advice, advice)
		}
		return err
	}
	if err := recheck("report", account.Report, "Write the report again, without secrets, real names or internal identifiers."); err != nil {
		return s, err
	}
	message, advice := account.Message, "Write the commit message to $LANE_COMMIT_MESSAGE_FILE again, without secrets, real names or internal identifiers."
	// A read-only lane makes no commit, so its brief is not published.
	if message.Text == "" && !readOnly {
		message.Text, advice = w.Verify.Message, "The commit message was made from the brief. Write one without what was found to the file $LANE_COMMIT_MESSAGE_FILE."
	}
	err = recheck("commit message", message, advice)
	return s, err
}

func (s scanned) story() string {
	switch n := len(s.findings); {
	case s.fault != "":
		return s.fault
	case n == 0:
		return "found nothing in " + s.where
	case n >= scan.MaxFindings:
		return fmt.Sprintf("has at least %d findings in %s", n, s.where)
	default:
		return fmt.Sprintf("has %s in %s", text.Count(n, "finding"), s.where)
	}
}

// detail leaves room in a summary for the advice, however long the paths are.
func (s scanned) detail() string {
	if len(s.findings) == 0 {
		return strings.Join(s.advice, "\n")
	}
	var b strings.Builder
	for i, f := range s.findings {
		if i == output.ScreenLines-10 || b.Len() > protocol.MaxSummarySize/2 {
			fmt.Fprintf(&b, "and %d more\n", len(s.findings)-i)
			break
		}
		fmt.Fprintln(&b, f)
	}
	fmt.Fprintf(&b, "\n%s\nNothing in the repository can allow a false alarm. The contract's owner can, by adding to spec.scan.allow: {fingerprint: %q}",
		strings.Join(s.advice, "\n"), s.findings[0].Fingerprint)
	return b.String()
}

// fingerprint is the same while the same things are found, on whichever lines.
func (s scanned) fingerprint() string {
	parts := []string{s.fault}
	for _, f := range s.findings {
		parts = append(parts, f.Fingerprint)
	}
	slices.Sort(parts)
	return digest.Hex(32, slices.Compact(parts)...)
}
